import { componentClasses, LayerFields } from './view/fields';

const { ccclass, property } = cc._decorator;

/** Marks a layer's root, whose origin is the centre of the legacy screen. */
@ccclass
export default class GameabcLayer extends cc.Component implements LayerFields {
    @property layerId = 0;
    @property screenWidth = 0;
    @property screenHeight = 0;
}

componentClasses.layer = GameabcLayer;
