// The typed API's objects, groups and layers. What is set through them shows on the node at once.

import * as cocos from './engine';
import { Actor, Aspect } from './model/actor';
import { Attribute, combine, Mode, numberOf, readAttribute, setNumber, setText, store } from './model/attributes';
import { warnOnce } from './model/events';
import { Layer } from './model/layers';
import { session } from './session';
import { ObjectFields } from './view/fields';
import { NodeMirror } from './view/mirror';
import { isOwn, screens } from './view/nodes';

export type AttributeValue = number | string | boolean;

const { game } = session;
const objects = new WeakMap<NodeMirror, LegacyObject>();

/** The one typed object of an actor. */
export function legacyObjectOf(actor: Actor | undefined): LegacyObject | undefined {
    return actor?.mirror instanceof NodeMirror ? legacyObjectOn(actor.mirror) : undefined;
}

export function legacyObjectOn(mirror: NodeMirror): LegacyObject {
    const object = objects.get(mirror) ?? new LegacyObject(mirror);
    objects.set(mirror, object);
    return object;
}

function legacyObjectsOf(actors: Actor[]): LegacyObject[] {
    return actors.map(legacyObjectOf).filter((object): object is LegacyObject => object?.node.isValid === true);
}

/** One gameabc object, in legacy units: pixels from the screen's top left, y down. */
export class LegacyObject {
    readonly fields: ObjectFields;
    readonly node: cocos.Node;
    private readonly actor: Actor;

    constructor({ actor, fields, node }: NodeMirror) {
        this.actor = actor;
        this.fields = fields;
        this.node = node;
    }

    get id(): number {
        return this.fields.objectId;
    }

    get x(): number {
        return this.number(Attribute.x);
    }
    set x(x: number) {
        this.set(Attribute.x, x);
    }

    get y(): number {
        return this.number(Attribute.y);
    }
    set y(y: number) {
        this.set(Attribute.y, y);
    }

    get width(): number {
        return this.number(Attribute.width);
    }
    set width(width: number) {
        this.set(Attribute.width, width);
    }

    get height(): number {
        return this.number(Attribute.height);
    }
    set height(height: number) {
        this.set(Attribute.height, height);
    }

    /** Percent, about the centre. */
    get scale(): number {
        return this.number(Attribute.scale);
    }
    set scale(percent: number) {
        this.set(Attribute.scale, percent);
    }

    /** Degrees clockwise, about the centre. */
    get rotation(): number {
        return this.number(Attribute.rotation);
    }
    set rotation(degrees: number) {
        this.set(Attribute.rotation, degrees);
    }

    /** 0 to 255. */
    get alpha(): number {
        return Math.max(0, Math.min(255, this.number(Attribute.alpha)));
    }
    set alpha(alpha: number) {
        this.set(Attribute.alpha, Math.max(0, Math.min(255, alpha)));
    }

    get visible(): boolean {
        return this.actor.isVisible();
    }
    set visible(visible: boolean) {
        this.set(Attribute.visible, visible);
    }

    get clickable(): boolean {
        return this.actor.isClickable();
    }
    set clickable(clickable: boolean) {
        this.set(Attribute.clickable, clickable);
    }

    get image(): number {
        return this.number(Attribute.image);
    }
    set image(image: number) {
        this.set(Attribute.image, image);
    }

    get frame(): number {
        return this.number(Attribute.frame);
    }
    set frame(frame: number) {
        this.set(Attribute.frame, frame);
    }

    get text(): string {
        return this.actor.sync(Aspect.text).text;
    }
    set text(text: string) {
        this.set(Attribute.text, text);
    }

    /** The entry of the text table that the object shows, or 0. */
    get textId(): number {
        return this.actor.textId;
    }
    set textId(id: number) {
        this.fields.textId = this.actor.textId = id;
        game.texts.relabel(this.actor);
        game.flush();
    }

    /** Milliseconds between `timer` events, or 0 for none. */
    get timer(): number {
        return this.actor.timerInterval;
    }
    set timer(interval: number) {
        this.set(Attribute.timer, interval);
    }

    /** 0 to 1, on a progress bar. */
    get progress(): number {
        return this.node.getComponent(cocos.ProgressBar)?.progress ?? 0;
    }
    set progress(progress: number) {
        const bar = this.node.getComponent(cocos.ProgressBar);
        if (bar) bar.progress = progress;
    }

    /** Reads an attribute by its legacy number. Flags read as 0 or 1. */
    get(attribute: number): number | string {
        return attribute === Attribute.text ? this.text : this.number(attribute);
    }

    /** Sets an attribute by its legacy number. */
    set(attribute: number, value: AttributeValue, mode: number = Mode.assign): void {
        const { actor } = this;
        const result = attribute === Attribute.text ? 0 : combine(this.number(attribute), Number(value), mode);
        if (attribute === Attribute.text) {
            setText(actor, String(value));
        } else if (!isFinite(result)) {
            warnOnce(`attribute ${attribute} of object ${this.id} cannot be set to ${result}`);
        } else if (numberOf(actor, attribute) === undefined) {
            warnOnce(`attribute ${attribute} is remembered but has no effect`);
            store(actor, attribute, result);
        } else {
            actor.stored?.delete(attribute);
            setNumber(game, actor, attribute, result);
        }
        this.fields.timer = actor.timerInterval;
        this.fields.textId = actor.textId;
        game.flush();
    }

    /** Also moves the objects whose legacy Parent this is. */
    moveBy(dx: number, dy: number): void {
        this.x += dx;
        this.y += dy;
    }

    private number(attribute: number): number {
        return numberOf(this.actor, attribute) ?? Number(readAttribute(this.actor, attribute));
    }
}

/** The objects of a group, from all of its runs and layers. */
export class LegacyGroup {
    readonly id: number;

    constructor(id: number) {
        this.id = id;
    }

    get objects(): LegacyObject[] {
        return legacyObjectsOf(game.membersOf(this.id));
    }

    /** The container of each run. */
    get nodes(): cocos.Node[] {
        const containers = new Set<cocos.Node>();
        for (const { node } of this.objects) {
            let holder = node.parent;
            while (holder && isOwn(holder)) holder = holder.parent;
            if (holder && !screens.has(holder) && !session.registry.mirrors.has(holder)) containers.add(holder);
        }
        return Array.from(containers);
    }

    /** Sets each member and not the containers, so that one member can be shown again. */
    get visible(): boolean {
        return this.objects.some((object) => object.visible);
    }
    set visible(visible: boolean) {
        this.set(Attribute.visible, visible);
    }

    set(attribute: number, value: AttributeValue, mode?: number): void {
        for (const object of this.objects) object.set(attribute, value, mode);
    }
}

export class LegacyLayer {
    readonly id: number;
    readonly node: cocos.Node;
    private readonly layer: Layer;

    constructor(layer: Layer, node: cocos.Node) {
        this.id = layer.id;
        this.node = node;
        this.layer = layer;
    }

    get objects(): LegacyObject[] {
        session.registry.search();
        return legacyObjectsOf(this.layer.actors);
    }

    get visible(): boolean {
        return this.layer.isDrawn();
    }
    set visible(visible: boolean) {
        this.layer.setShown(visible);
        if (visible) this.layer.inOrder = true;
        game.flush();
    }
}
