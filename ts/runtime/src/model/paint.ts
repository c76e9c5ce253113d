// What the drawing callbacks draw in one frame, as plain values.

import { Actor, Aspect, Look, transformOf } from './actor';
import { Box, compose, IDENTITY, Matrix, Point, translation } from './geometry';
import { Sheet } from './pictures';

/** A run of straight lines on the screen. Curves have been flattened. */
export interface Outline {
    points: Point[];
    isClosed: boolean;
}

export type Path = Outline[];

export interface PictureMark {
    kind: 'picture';
    sheet: Sheet;
    source: Box;
    box: Box;
}

export interface TextMark extends Point {
    kind: 'text';
    text: string;
    size: number;
    color: string;
    isBold: boolean;
    family: string;
    /** As a canvas names them. */
    baseline: string;
    align: string;
    /** 0 is any. */
    maxWidth: number;
}

export interface ShapeMark {
    kind: 'shape';
    path: Path;
    color: string;
    /** 0 fills it. */
    lineWidth: number;
}

export interface TintMark {
    kind: 'tint';
    color: string;
    box: Box;
}

export interface ActorMark {
    kind: 'actor';
    original: Actor;
    look: Look;
}

export type Mark = PictureMark | TextMark | ShapeMark | TintMark | ActorMark;

/** The part of a canvas's state that bears on every mark. It is replaced, never changed. */
export interface Pen {
    readonly matrix: Matrix;
    /** 0 to 1. */
    readonly alpha: number;
    /** To be intersected. */
    readonly clips: Path[];
}

export interface Paint extends Pen {
    readonly mark: Mark;
}

/** What was drawn around one object, or around all the layers. */
export interface Painting {
    behind: Paint[];
    /** Of the object itself, or of the layers. */
    clips: Path[];
    inFront: Paint[];
}

/** No font has this name, so the platform's default is used, as it was for what the old engine drew itself. */
const DEFAULT_FONT = 'platform-default';

export const FRESH_PEN: Pen = { matrix: IDENTITY, alpha: 1, clips: [] };

/** The time in which callbacks draw around one object, or around the screen. It does nothing until they do. */
export class Turn {
    painting: Painting | undefined = undefined;
    private actor: Actor | undefined = undefined;
    private isInFront = false;
    private ownPen: Pen | undefined = undefined;

    begin(actor: Actor | undefined): void {
        this.actor = actor;
        this.painting = this.ownPen = undefined;
        this.isInFront = false;
    }

    /** The object itself is drawn now. What follows lies over it, under its transform and alpha. */
    passObject(): void {
        this.isInFront = true;
        if (!this.ownPen) return;
        if (this.ownPen.clips.length > 0) this.started().clips = this.ownPen.clips;
        this.ownPen = this.withinObject(this.ownPen);
    }

    get pen(): Pen {
        if (this.ownPen) return this.ownPen;
        const share = this.actor?.parentShare();
        const pen = share ? { ...FRESH_PEN, matrix: translation(share.x, share.y) } : FRESH_PEN;
        return (this.ownPen = this.isInFront ? this.withinObject(pen) : pen);
    }
    set pen(pen: Pen) {
        this.ownPen = pen;
    }

    add(mark: Mark): void {
        const painting = this.started();
        (this.isInFront ? painting.inFront : painting.behind).push({ ...this.pen, mark });
    }

    /** Adds a mark that takes nothing from what was drawn before. */
    overlay(mark: Mark): void {
        this.started().inFront.push({ ...FRESH_PEN, mark });
    }

    private started(): Painting {
        return (this.painting ??= { behind: [], clips: [], inFront: [] });
    }

    private withinObject(pen: Pen): Pen {
        if (!this.actor) return pen;
        const look = this.actor.sync(Aspect.place | Aspect.alpha);
        const alpha = pen.alpha * Math.max(0, Math.min(1, look.alpha / 255));
        return { ...pen, matrix: compose(pen.matrix, transformOf(look)), alpha };
    }
}

export function textMark(text: string, x: number, y: number, size: number, color: string): TextMark {
    const font = { isBold: false, family: DEFAULT_FONT, baseline: 'top', align: 'left' };
    return { kind: 'text', text, x, y, size, color, ...font, maxWidth: 0 };
}

/** Compares plain values in depth, and anything else by identity. */
export function isSame(a: unknown, b: unknown): boolean {
    if (Object.is(a, b)) return true;
    if (Array.isArray(a) && Array.isArray(b)) {
        return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
    }
    return isPlain(a) && isPlain(b) && Object.keys(a).every((key) => isSame(a[key], b[key]));
}

function isPlain(value: unknown): value is Record<string, unknown> {
    return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
