// The numbered attributes of `set_self` and `get_self`.

import { Actor, Aspect, Look } from './actor';
import { Game } from './game';

export const Attribute = {
    image: 1,
    text: 7,
    parent: 16,
    x: 18,
    y: 19,
    width: 20,
    height: 21,
    box: 28,
    scale: 33,
    rotation: 34,
    alpha: 35,
    visible: 37,
    clickable: 41,
    frame: 43,
    group: 44,
    pivotX: 45,
    pivotY: 46,
    flip: 51,
    timer: 57,
    tint: 58,
} as const;

/** How `set_self` combines a value with the present one. */
export const Mode = { assign: 0, add: 1, subtract: 2, multiply: 3, divide: 4 } as const;

type NumberField = { [Key in keyof Look]: Look[Key] extends number ? Key : never }[keyof Look];

const LOOK_FIELDS: Record<number, { name: NumberField; aspect: number } | undefined> = {
    [Attribute.image]: { name: 'image', aspect: Aspect.picture },
    [Attribute.frame]: { name: 'frame', aspect: Aspect.picture },
    [Attribute.alpha]: { name: 'alpha', aspect: Aspect.alpha },
    [Attribute.x]: { name: 'x', aspect: Aspect.place },
    [Attribute.y]: { name: 'y', aspect: Aspect.place },
    [Attribute.width]: { name: 'w', aspect: Aspect.place },
    [Attribute.height]: { name: 'h', aspect: Aspect.place },
    [Attribute.scale]: { name: 'scale', aspect: Aspect.place },
    [Attribute.rotation]: { name: 'rotation', aspect: Aspect.place },
    [Attribute.flip]: { name: 'flip', aspect: Aspect.place },
    [Attribute.pivotX]: { name: 'pivotX', aspect: Aspect.place },
    [Attribute.pivotY]: { name: 'pivotY', aspect: Aspect.place },
};

const IGNORED_BY_TEXT: number[] = [
    Attribute.scale,
    Attribute.rotation,
    Attribute.alpha,
    Attribute.flip,
    Attribute.tint,
];

/** Products and quotients are truncated. A mode that is not a `Mode` changes nothing. */
export function combine(present: number, value: number, mode: number): number {
    switch (mode) {
        case Mode.assign:
            return value;
        case Mode.add:
            return present + value;
        case Mode.subtract:
            return present - value;
        case Mode.multiply:
            return Math.trunc(present * value);
        case Mode.divide:
            return Math.trunc(present / value);
        default:
            return present;
    }
}

/** The number that an attribute acts as, or `undefined` if it is no number or has no effect. */
export function numberOf(actor: Actor, attribute: number): number | undefined {
    const field = LOOK_FIELDS[attribute];
    if (field) return actor.sync(field.aspect)[field.name];
    if (attribute === Attribute.visible) return Number(actor.isVisible());
    if (attribute === Attribute.clickable) return Number(actor.isClickable());
    return attribute === Attribute.timer ? actor.timerInterval : undefined;
}

/** Sets any attribute that `numberOf` reads. */
export function setNumber(game: Game, actor: Actor, attribute: number, value: number): void {
    const field = LOOK_FIELDS[attribute];
    if (field) {
        if (actor.sync(field.aspect)[field.name] !== value) actor.changeSynced(field.aspect)[field.name] = value;
        if (attribute === Attribute.image) game.pictures.use(value);
    } else if (attribute === Attribute.visible) {
        actor.setVisible(value !== 0);
    } else if (attribute === Attribute.clickable) {
        actor.setClickable(value !== 0);
    } else if (attribute === Attribute.timer) {
        actor.setTimer(value);
    }
}

export function setText(actor: Actor, text: string): void {
    // A translation must not replace what a script wrote.
    actor.textId = 0;
    if (actor.sync(Aspect.text).text !== text) actor.changeSynced(Aspect.text).text = text;
}

export function store(actor: Actor, attribute: number, value: unknown): void {
    actor.stored ??= new Map();
    actor.stored.set(attribute, value);
}

/** Reads as the old engine does: a value comes back with the type that it was given. */
export function readAttribute(actor: Actor, attribute: number): unknown {
    const { stored } = actor;
    const hasStored = stored !== undefined && stored.has(attribute);
    const given = stored?.get(attribute);
    if (hasStored && isOnlyStored(actor, attribute)) return given;
    switch (attribute) {
        case Attribute.text:
            return actor.sync(Aspect.text).text;
        case Attribute.tint:
            return actor.look.tint || 0;
        case Attribute.box: {
            const { x, y, w, h } = actor.sync(Aspect.place);
            return { x, y, w, h };
        }
    }
    if (attribute === Attribute.frame && actor.kind === 'squeezed') return actor.textId;
    const acting = numberOf(actor, attribute);
    if (!hasStored) return acting ?? (attribute === Attribute.group ? actor.group : 0);
    // What was given holds until something else changes the actor.
    return acting === undefined || Object.is(actingValue(attribute, given), acting) ? given : acting;
}

/** Writes as the old engine does. Text, parent, box and tint ignore the mode. */
export function writeAttribute(game: Game, actor: Actor, attribute: number, value: unknown, mode: number): void {
    switch (attribute) {
        case Attribute.text:
            setText(actor, String(value));
            return;
        case Attribute.parent:
            actor.change(Aspect.place);
            actor.setParent(value ? game.find(value) : undefined);
            actor.hasChosenParent = true;
            return;
        case Attribute.box: {
            const { x, y, w, h } = value as Record<string, unknown>;
            Object.assign(actor.change(Aspect.place), { x: Number(x), y: Number(y), w: Number(w), h: Number(h) });
            return;
        }
        case Attribute.tint: {
            const tint = typeof value === 'string' ? value : '';
            if (isOnlyStored(actor, attribute)) store(actor, attribute, value);
            else if (tint !== actor.look.tint) actor.change(Aspect.tint).tint = tint;
            return;
        }
    }
    const isAssignment = mode === Mode.assign;
    const result = isAssignment ? value : combine(readAttribute(actor, attribute) as number, value as number, mode);
    if (attribute === Attribute.frame && actor.kind === 'squeezed') {
        actor.textId = Number(result);
        game.texts.relabel(actor);
    } else if (isOnlyStored(actor, attribute) || !actsAsNumber(attribute)) {
        store(actor, attribute, result);
    } else {
        const acting = actingValue(attribute, result);
        setNumber(game, actor, attribute, acting);
        if (acting === result) actor.stored?.delete(attribute);
        else store(actor, attribute, result);
    }
}

function actsAsNumber(attribute: number): boolean {
    return attribute in LOOK_FIELDS || isFlag(attribute) || attribute === Attribute.timer;
}

function isFlag(attribute: number): boolean {
    return attribute === Attribute.visible || attribute === Attribute.clickable;
}

function actingValue(attribute: number, value: unknown): number {
    // Only what equals 0 switches a flag off, so `undefined` and `null` switch it on.
    return isFlag(attribute) ? Number(value != 0) : Number(value);
}

function isOnlyStored({ kind }: Actor, attribute: number): boolean {
    if (kind === 'input' && attribute === Attribute.clickable) return true;
    return (kind === 'text' || kind === 'input') && IGNORED_BY_TEXT.indexOf(attribute) >= 0;
}
