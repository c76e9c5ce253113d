import { _decorator, Component } from 'cc';
import { componentClasses, LayerFields } from './view/fields';

const { ccclass, property } = _decorator;

/** Marks a layer's root, whose origin is the centre of the legacy screen. */
@ccclass('GameabcLayer__GAME__')
export class GameabcLayer extends Component implements LayerFields {
    @property layerId = 0;
    @property screenWidth = 0;
    @property screenHeight = 0;
}

componentClasses.layer = GameabcLayer;
