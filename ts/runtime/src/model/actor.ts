// One object of the old engine, or a copy of one.

import { Box, compose, Matrix, ORIGIN, Point, transformation, translation } from './geometry';

/** The parts of an actor's state that reach its node separately. */
export const Aspect = {
    place: 1,
    visible: 2,
    clickable: 4,
    alpha: 8,
    text: 16,
    picture: 32,
    tint: 64,
    copies: 128,
    /** All that a `Look` holds. */
    look: 1 | 8 | 16 | 32 | 64,
} as const;

export const Flip = { none: 0, vertical: 1, horizontal: 2 } as const;

/** All that decides how an actor is drawn. The box counts from its parent's, or from its host's. */
export interface Look extends Box {
    /** Percent. */
    scale: number;
    /** Degrees clockwise. */
    rotation: number;
    flip: number;
    /** From the centre. */
    pivotX: number;
    pivotY: number;
    alpha: number;
    image: number;
    frame: number;
    text: string;
    /** CSS colours, or '' for none. */
    textColor: string;
    tint: string;
}

/** What shows an actor. Others may change it too, so the actor reads it back before it answers. */
export interface Mirror {
    /** Takes what has changed outside the model into the actor. */
    pull(aspects: number): void;
    push(aspects: number): void;
    isInScene(): boolean;
    /** Whether something between it and its layer hides it. */
    isInHiddenHolder(): boolean;
    setInputAttribute(name: string, value: string): void;
    release(): void;
}

/** An object's number, or for a copy `"<host>add<tag>"`. */
export type ActorId = number | string;
export type CopyTag = number | string;

/** `squeezed` is the old engine's type 3, and `text` its type 4. */
export type ActorKind = 'picture' | 'digits' | 'text' | 'squeezed' | 'input';

const unflushed = new Set<Actor>();

export class Actor {
    readonly id: ActorId;
    readonly kind: ActorKind;
    /** Read it after `sync`, and write it after `change`. */
    readonly look: Look;
    visible = true;
    clickable = true;
    group = 0;
    layerId = 0;
    /** The entry of the text table that it shows, or 0. */
    textId = 0;
    timerInterval = 0;
    /** When its timer began and last fired. */
    timerRun: { began: number; fired: number } | undefined = undefined;
    /** Attributes that are only stored, and values that were not given as numbers. */
    stored: Map<number, unknown> | undefined = undefined;
    parent: Actor | undefined = undefined;
    /** A script has set its parent, or taken it away. */
    hasChosenParent = false;
    copies: Actor[] = [];
    copyOf: { original: Actor; host: Actor; tag: CopyTag } | undefined = undefined;
    mirror: Mirror | undefined = undefined;
    /** The aspects in which the model is ahead of the mirror. */
    dirty = 0;
    private children: Actor[] = [];
    private isSyncing = false;

    constructor(id: ActorId, kind: ActorKind, look: Partial<Look> = {}) {
        this.id = id;
        this.kind = kind;
        const box = { x: 0, y: 0, w: 0, h: 0, scale: 100, rotation: 0, flip: 0, pivotX: 0, pivotY: 0 };
        this.look = { ...box, alpha: 255, image: 0, frame: 0, text: '', textColor: '', tint: '', ...look };
    }

    /** Returns the look, with these aspects up to date. */
    sync(aspects: number): Look {
        const stale = aspects & ~this.dirty;
        // Scripts can make two actors each other's parent.
        if (stale !== 0 && this.mirror && !this.isSyncing) {
            this.isSyncing = true;
            this.mirror.pull(stale);
            this.isSyncing = false;
        }
        return this.look;
    }

    /** Announces a change of these aspects, and returns the look to make it in. */
    change(aspects: number): Look {
        this.sync(aspects);
        return this.changeSynced(aspects);
    }

    /** `change`, for aspects that have just been synced. */
    changeSynced(aspects: number): Look {
        if (aspects & Aspect.place) {
            for (const child of this.children) {
                child.sync(Aspect.place);
                child.markDirty(Aspect.place);
            }
        }
        this.markDirty(aspects);
        return this.look;
    }

    markDirty(aspects: number): void {
        if (this.dirty === 0) unflushed.add(this);
        this.dirty |= aspects;
        this.copyOf?.host.markDirty(Aspect.copies);
    }

    /** Brings the mirror up to date. A copy has none until its host has been flushed. */
    flush(wanted = ~0): void {
        const aspects = this.dirty & wanted;
        if (aspects === 0) return;
        this.mirror?.push(aspects);
        this.dirty &= ~aspects;
        if (this.dirty === 0) unflushed.delete(this);
    }

    isVisible(): boolean {
        this.sync(Aspect.visible);
        return this.visible;
    }

    setVisible(visible: boolean): void {
        if (visible === this.isVisible()) return;
        this.markDirty(Aspect.visible);
        this.visible = visible;
    }

    isClickable(): boolean {
        this.sync(Aspect.clickable);
        return this.clickable;
    }

    setClickable(clickable: boolean): void {
        if (clickable === this.isClickable()) return;
        this.markDirty(Aspect.clickable);
        this.clickable = clickable;
    }

    setTimer(interval: number): void {
        this.timerInterval = interval;
        if (!(interval > 0)) this.timerRun = undefined;
    }

    /** Only links the two. Call `change` first if the actor is to keep its own x and y, and so to move. */
    setParent(parent: Actor | undefined): void {
        if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
        this.parent = parent === this ? undefined : parent;
        this.parent?.children.push(this);
    }

    /** What the parent adds to the place: its own x and y, one level deep. */
    parentShare(): Point {
        return this.parent ? this.parent.sync(Aspect.place) : ORIGIN;
    }

    /** Whether a point is in its box, which counts from `from`. The top edge is out, as in the old engine. */
    contains(point: Point, from: Point): boolean {
        const { x, y, w, h } = this.sync(Aspect.place);
        const across = point.x - from.x - x;
        const down = point.y - from.y - y;
        return across >= 0 && across < w && down > 0 && down < h;
    }

    /** Ends its part in the game. */
    release(): void {
        this.setParent(undefined);
        for (const child of this.children) child.parent = undefined;
        this.mirror?.release();
        this.mirror = undefined;
        unflushed.delete(this);
    }
}

export function flushActors(): void {
    // A host makes its copies' mirrors, so it goes before them.
    unflushed.forEach((actor) => {
        if (!actor.copyOf) actor.flush();
    });
}

/** The horizontal and vertical factors of a look's scale and flip. */
export function stretchOf({ scale, flip }: Look): Point {
    return { x: (flip === Flip.horizontal ? -scale : scale) / 100, y: (flip === Flip.vertical ? -scale : scale) / 100 };
}

/** A look's scale, flip and rotation about its pivot. */
export function transformOf(look: Look): Matrix {
    const x = look.x + look.w / 2 + look.pivotX;
    const y = look.y + look.h / 2 + look.pivotY;
    const stretch = stretchOf(look);
    return compose(transformation(x, y, look.rotation, stretch.x, stretch.y), translation(-x, -y));
}
