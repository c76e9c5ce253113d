import { _decorator, CCInteger, CCString, Component } from 'cc';
import { LegacyObject, legacyObjectOn } from './legacy';
import { session } from './session';
import { componentClasses, ObjectFields } from './view/fields';

const { ccclass, property } = _decorator;

/** What Cocos has no field for. To change what is drawn, go through `legacy`. */
@ccclass('GameabcObject__GAME__')
export class GameabcObject extends Component implements ObjectFields {
    @property objectId = 0;
    @property group = 0;
    @property kind = 'empty';
    @property tag = 0;
    @property tag1 = 0;
    @property tag2 = 0;
    @property tag3 = 0;
    @property data = '';
    @property vx = 0;
    @property vy = 0;
    @property vw = 0;
    @property vh = 0;
    @property timer = 0;
    @property image = 0;
    @property frame = 0;
    @property sound = 0;
    @property textId = 0;
    @property squeeze = false;
    @property parentId = 0;
    @property originId = 0;
    @property originPoint = 1;
    @property ownPoint = 1;
    @property visbale = true;
    @property canclick = true;
    @property laterEditor = false;
    @property description = '';
    @property([CCString]) handlers: string[] = [];
    @property([CCInteger]) events: number[] = [];

    get legacy(): LegacyObject {
        const mirror = session.registry.adopt(this);
        session.registry.catchUp();
        return legacyObjectOn(mirror);
    }

    /** The handler of the Button's click event. */
    onClick(): void {
        session.registry.clicked(this);
    }

    protected onLoad(): void {
        session.registry.load(this);
    }

    protected onDestroy(): void {
        session.registry.unload(this);
    }
}

componentClasses.object = GameabcObject;
