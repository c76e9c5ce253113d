// An object in the shape that the old engine's data gave it.

import * as cocos from '../engine';
import { Aspect } from '../model/actor';
import { partOf } from './lettering';
import { NodeMirror } from './mirror';

const OBJECT_TYPES = { picture: 2, digits: 2, squeezed: 3, text: 4, input: 4 };

const records = new WeakMap<NodeMirror, ReturnType<typeof read>>();

/** As the object was when this was first asked for. */
export function recordOf(mirror: NodeMirror): ReturnType<typeof read> {
    const record = records.get(mirror) ?? read(mirror);
    records.set(mirror, record);
    return record;
}

function read({ actor, fields, node }: NodeMirror) {
    const look = actor.sync(Aspect.look);
    const isDigits = actor.kind === 'digits';
    const { tag, tag1, tag2, tag3, vx, vy, vw, vh } = fields;
    const [mousedown, mouseup, mousemove, ontimer] = fields.events;
    const Property = {
        ObjectID: fields.objectId,
        ObjectType: OBJECT_TYPES[actor.kind],
        ObjectName: node.name,
        Left: look.x,
        Top: look.y,
        Width: look.w,
        Height: look.h,
        BelongLayerID: actor.layerId,
        GroupID: fields.group,
        ImageFileID: look.image,
        FrameStyle: Number(isDigits),
        FrameIndex: look.frame,
        TextFrames: isDigits ? look.text : '',
        Text: isDigits ? '' : look.text,
        FontSize: partOf(node, cocos.Label)?.fontSize ?? 0,
        GameTxtID: fields.textId,
        VoiceFileID: fields.sound,
        TimerInterval: fields.timer,
        Data: fields.data,
        Parent: fields.parentId,
        OriginID: fields.originId,
        OriginPos: fields.originPoint,
        SelfPos: fields.ownPoint,
    };
    const flags = { canclick: Number(fields.canclick), visbale: Number(fields.visbale) };
    const Option = { tag, tag1, tag2, tag3, vx, vy, vw, vh, ...flags };
    return { Property, Event: { mousedown, mouseup, mousemove, ontimer }, Option };
}
