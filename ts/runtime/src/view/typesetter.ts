// Sets a system-font Label so that Cocos draws its letters where, and as sharply as, a canvas did.

import * as cocos from '../engine';
import { Point } from '../model/geometry';
import { setPosition, setStretch } from './nodes';

/** Cocos draws a Label into a texture of at most this side, and stretches what fitted over the whole text. */
const LONGEST_SIDE = 2048;
/** Longer texts are drawn letter by letter, from one texture of this side. */
const LETTER_TEXTURE = 1024;
/** One vertex buffer holds this many letters. A Label with more stops Cocos from drawing anything. */
const MOST_LETTERS = 1000;
/** Cocos adds this share of a line below the last. */
const DESCENT = 0.26;
/** How far below a text's top a canvas puts Arial's baseline, in its size. */
export const ASCENT = 0.776;

let ruler: CanvasRenderingContext2D | null | undefined;

/** Cocos draws its texts with such a canvas too, so every platform has one. */
export function measureText(text: string, font: string): number {
    ruler ??= document.createElement('canvas').getContext('2d');
    if (!ruler) return 0;
    ruler.font = font;
    return ruler.measureText(text).width;
}

export class Typesetter {
    readonly label: cocos.Label;
    /** The size that the letters show in. The Label's own is smaller where the text would not fit a texture. */
    size: number;
    /** What a line takes beyond the size. */
    lineSpace: number;
    /** The scale that the Label was given in Creator. */
    private ownStretch: Point;
    /** How far its node stands above the text's top. */
    private lift: number;
    /** 0 is any. */
    private maxWidth = 0;

    /** `isNew` says that the Label is not one that a build has already set so. */
    constructor(label: cocos.Label, how: { isNew: boolean; isSqueezed: boolean }) {
        this.label = label;
        const { x, y } = cocos.scaleOf(label.node);
        const height = (label.string.split('\n').length + DESCENT) * label.lineHeight;
        const down = how.isNew || this.isByLetter() ? y : y / sharpening(height);
        // The build shrinks a text by its estimate of the width, which is generous.
        const isShrunk =
            down > 1.001 && Math.max(height, this.widthOf(label.string, label.fontSize, 0)) > LONGEST_SIDE / 2;
        this.size = isShrunk ? Math.round(label.fontSize * down) : label.fontSize;
        this.lineSpace = (label.lineHeight * this.size) / label.fontSize - this.size;
        this.ownStretch = isShrunk ? { x: 1, y: 1 } : { x: how.isSqueezed ? 1 : x, y: Math.round(down * 1e4) / 1e4 };
        this.lift = how.isNew ? 0 : this.wantedLift();
        label.node.on(cocos.Node.EventType.SIZE_CHANGED, () => this.stretch());
        // Once Cocos has laid the text out, its size will not change again.
        if (Math.abs(cocos.extentOf(label.node).height - height) < 0.01) this.stretch();
    }

    /** For a Label that was instantiated from another's. */
    follow({ size, lineSpace, ownStretch, lift }: Typesetter): void {
        Object.assign(this, { size, lineSpace, ownStretch, lift });
    }

    /** Keeps the text's top left corner where it was. */
    set(text: string, size: number): void {
        const { label } = this;
        const lineHeight = size + this.lineSpace;
        const longest = Math.max(
            (text.split('\n').length + DESCENT) * lineHeight,
            this.widthOf(text, size, LONGEST_SIDE),
        );
        const isByLetter = longest > LONGEST_SIDE && text.length <= MOST_LETTERS && lettersFit(text, size);
        const fontSize =
            longest > LONGEST_SIDE && !isByLetter ? Math.max(1, Math.floor((size * LONGEST_SIDE) / longest)) : size;
        const { CHAR, NONE } = cocos.Label.CacheMode;
        if (isByLetter !== this.isByLetter()) label.cacheMode = isByLetter ? CHAR : NONE;
        if (label.fontSize !== fontSize || this.size !== size) {
            label.fontSize = fontSize;
            label.lineHeight = (lineHeight * fontSize) / size;
        }
        if (label.string !== text) label.string = text;
        this.size = size;
        const lift = this.wantedLift();
        if (lift !== this.lift)
            setPosition(label.node, label.node.position.x, label.node.position.y + lift - this.lift);
        this.lift = lift;
        this.stretch();
    }

    /** Puts the text's top this far above its parent's origin. */
    placeTop(y: number): void {
        setPosition(this.label.node, 0, y + this.lift);
    }

    squeezeInto(maxWidth: number): void {
        this.maxWidth = maxWidth;
        this.stretch();
    }

    private stretch(): void {
        const { label, maxWidth, ownStretch } = this;
        const { width, height } = cocos.extentOf(label.node);
        const zoom = this.size / label.fontSize;
        const sharp = this.isByLetter() ? { x: 1, y: 1 } : { x: sharpening(width), y: sharpening(height) };
        const across = maxWidth > 0 && width * zoom > maxWidth ? maxWidth / width : zoom * sharp.x;
        setStretch(label.node, ownStretch.x * across, ownStretch.y * zoom * sharp.y);
    }

    /** Cocos and a canvas each put the baseline on a whole pixel. */
    private wantedLift(): number {
        const { fontSize } = this.label;
        return (Math.round((1 - DESCENT / 2) * fontSize) * this.size) / fontSize - Math.round(ASCENT * this.size);
    }

    private isByLetter(): boolean {
        return this.label.cacheMode === cocos.Label.CacheMode.CHAR;
    }

    /** Measuring is slow, so lines that are certainly narrower than `atLeast` count as 0. */
    private widthOf(text: string, size: number, atLeast: number): number {
        const lines = text.split('\n').filter((line) => line.length * size > atLeast);
        return Math.max(0, ...lines.map((line) => measureText(line, `${size}px ${this.label.fontFamily}`)));
    }
}

/** Cocos draws into whole pixels and stretches them over the Label's fractional size. This factor undoes the blur. */
function sharpening(side: number): number {
    return side >= 1 ? Math.floor(side) / side : 1;
}

function lettersFit(text: string, size: number): boolean {
    const rows = Math.floor(LETTER_TEXTURE / ((1 + DESCENT) * size + 2));
    return new Set(text.split('')).size * (size + 2) <= rows * (LETTER_TEXTURE - size);
}
