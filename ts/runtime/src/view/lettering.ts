// An object's text: a Label, with a background perhaps, or an EditBox. They are found by component.

import * as cocos from '../engine';
import { Actor } from '../model/actor';
import { parseColor } from '../model/color';
import { isOwn, setPosition, setStretch } from './nodes';

/** Cocos cuts and stretches a text that it would draw on a larger texture. */
const LONGEST_SIDE = 2048;
const HTML_NUMBER = /^-?(\d+|\d*\.\d+)(e[-+]?\d+)?$/i;

let ruler: CanvasRenderingContext2D | null | undefined;

/** Cocos draws its texts with such a canvas too, so every platform has one. */
export function measureText(text: string, font: string): number {
    ruler ??= document.createElement('canvas').getContext('2d');
    if (!ruler) return 0;
    ruler.font = font;
    return ruler.measureText(text).width;
}

/** How far above a text's top its Label stands, so that the letters lie where a canvas drew them. */
export function liftOf(label: cocos.Label): number {
    return Math.round(0.87 * label.fontSize) - Math.round(0.776 * label.fontSize);
}

/** Sets a system-font Label's text and size, and keeps the letters' top where it was. */
export function letter(label: cocos.Label, text: string, size: number): void {
    const lift = liftOf(label);
    if (label.fontSize !== size) {
        label.lineHeight += size - label.fontSize;
        label.fontSize = size;
    }
    if (label.string !== text) label.string = text;
    const lines = text.split('\n');
    const mayBeWide = (line: string): boolean => line.length * size > LONGEST_SIDE;
    const isWide = (line: string): boolean => measureText(line, `${size}px ${label.fontFamily}`) > LONGEST_SIDE;
    const isLong = (lines.length + 0.26) * label.lineHeight > LONGEST_SIDE || lines.filter(mayBeWide).some(isWide);
    const { CHAR, NONE } = cocos.Label.CacheMode;
    if (isLong !== (label.cacheMode === CHAR)) label.cacheMode = isLong ? CHAR : NONE;
    setPosition(label.node, label.node.position.x, label.node.position.y + liftOf(label) - lift);
}

/** The first child that the prefab gave a component of this type. */
export function partOf<Found extends cocos.Component>(node: cocos.Node, type: new () => Found): Found | undefined {
    for (const child of node.children) {
        const found = isOwn(child) ? null : child.getComponent(type);
        if (found) return found;
    }
    return undefined;
}

export class Lettering {
    /** Of a text, and not of an input, whose EditBox places its own. */
    readonly label: cocos.Label | undefined;
    readonly editBox: cocos.EditBox | undefined;
    readonly background: cocos.Node | undefined;
    private readonly actor: Actor;
    private readonly node: cocos.Node;

    /** The 2017 engine has no font size: a text is as tall as its box. */
    private readonly followsHeight: boolean;
    private agreed: string | undefined = undefined;
    /** How far the background reaches below the box, to lie behind every line. */
    private overhang: number;

    constructor(actor: Actor, node: cocos.Node) {
        this.actor = actor;
        this.node = node;
        this.editBox = node.getComponent(cocos.EditBox) ?? undefined;
        this.label = this.editBox ? undefined : partOf(node, cocos.Label);
        const behind = partOf(node, cocos.Sprite)?.node;
        const letters = partOf(node, cocos.Label)?.node;
        const isBackground = behind && letters && behind.getSiblingIndex() < letters.getSiblingIndex();
        this.background = isBackground ? behind : undefined;
        this.followsHeight = this.label?.fontSize === cocos.extentOf(node).height;
        this.overhang = this.wantedOverhang();
        if (actor.kind === 'squeezed') {
            this.label?.node.on(cocos.Node.EventType.SIZE_CHANGED, () => this.squeeze());
            this.squeeze();
        }
    }

    pull(): void {
        const text = (this.editBox ?? this.label)?.string;
        if (text !== undefined && text !== this.agreed) this.actor.look.text = this.agreed = text;
    }

    push(): void {
        const { look } = this.actor;
        const { editBox, label } = this;
        if (editBox) {
            // As an HTML input does.
            const { ANY, NUMERIC } = cocos.EditBox.InputMode;
            if (editBox.inputMode !== ANY) look.text = look.text.replace(/[\r\n]/g, '');
            if (editBox.inputMode === NUMERIC && !HTML_NUMBER.test(look.text)) look.text = '';
            if (editBox.string !== look.text) editBox.string = look.text;
        } else if (label) {
            letter(label, this.actor.kind === 'squeezed' ? look.text.replace(/\n/g, ' ') : look.text, label.fontSize);
            if (look.textColor) cocos.setColor(label, parseColor(look.textColor));
            this.fitBackground(0, 0);
        }
        this.agreed = (editBox ?? label)?.string;
    }

    /** The object's box has grown by this much, and its parts have kept their places from its top left. */
    resize(wider: number, taller: number): void {
        const { label } = this;
        if (label && this.followsHeight) letter(label, label.string, Math.max(1, cocos.extentOf(this.node).height));
        this.fitBackground(wider, taller);
        if (this.actor.kind === 'squeezed') this.squeeze();
    }

    /** The HTML attributes that an EditBox has a match for. */
    setInputAttribute(name: string, value: string): void {
        const { editBox } = this;
        const { PASSWORD, DEFAULT } = cocos.EditBox.InputFlag;
        if (!editBox) return;
        if (name === 'maxlength') editBox.maxLength = Number(value);
        else if (name === 'placeholder') editBox.placeholder = value;
        else if (name === 'type') editBox.inputFlag = value === 'password' ? PASSWORD : DEFAULT;
        else if (name === 'disabled' || name === 'readonly') editBox.enabled = false;
    }

    private wantedOverhang(): number {
        const { label } = this;
        const lines = label ? label.string.split('\n').length : 1;
        return label && lines > 1 ? Math.max(0, lines * label.lineHeight - cocos.extentOf(this.node).height) : 0;
    }

    private fitBackground(wider: number, taller: number): void {
        if (!this.background) return;
        const overhang = this.wantedOverhang();
        growPart(this.background, wider, taller + overhang - this.overhang);
        this.overhang = overhang;
    }

    private squeeze(): void {
        if (!this.label) return;
        const { width } = cocos.extentOf(this.node);
        const natural = cocos.extentOf(this.label.node).width;
        setStretch(this.label.node, width > 0 && natural > width ? width / natural : 1, 1);
    }
}

/** Resizes a node, and keeps its top left corner in place. */
export function growPart(part: cocos.Node, wider: number, taller: number): void {
    if (wider === 0 && taller === 0) return;
    const box = cocos.extentOf(part);
    setPosition(part, part.position.x + wider * box.anchorX, part.position.y - taller * (1 - box.anchorY));
    box.setContentSize(box.width + wider, box.height + taller);
}
