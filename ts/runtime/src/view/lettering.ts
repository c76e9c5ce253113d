// An object's text: a Label, with a background perhaps, or an EditBox. They are found by component.

import * as cocos from '../engine';
import { Actor } from '../model/actor';
import { parseColor } from '../model/color';
import { isOwn, setPosition } from './nodes';
import { Typesetter } from './typesetter';

const HTML_NUMBER = /^-?(\d+|\d*\.\d+)(e[-+]?\d+)?$/i;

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
    private readonly typesetter: Typesetter | undefined;
    private readonly actor: Actor;
    private readonly node: cocos.Node;

    /** The 2017 engine has no font size: a text is as tall as its box. */
    private readonly followsHeight: boolean;
    private agreed: string | undefined = undefined;
    /** How far the background reaches below the box, to lie behind every line. */
    private overhang: number;

    constructor(actor: Actor, node: cocos.Node, original: Lettering | undefined) {
        this.actor = actor;
        this.node = node;
        this.editBox = node.getComponent(cocos.EditBox) ?? undefined;
        this.label = this.editBox ? undefined : partOf(node, cocos.Label);
        const behind = partOf(node, cocos.Sprite)?.node;
        const letters = partOf(node, cocos.Label)?.node;
        const isBackground = behind && letters && behind.getSiblingIndex() < letters.getSiblingIndex();
        this.background = isBackground ? behind : undefined;
        // A font chosen in Creator is left as it is.
        const isSqueezed = actor.kind === 'squeezed';
        this.typesetter =
            this.label && !this.label.font ? new Typesetter(this.label, { isNew: false, isSqueezed }) : undefined;
        if (original?.typesetter) this.typesetter?.follow(original.typesetter);
        this.followsHeight = original?.followsHeight ?? this.typesetter?.size === cocos.extentOf(node).height;
        this.overhang = this.wantedOverhang();
        if (isSqueezed) this.typesetter?.squeezeInto(cocos.extentOf(node).width);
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
            const text = this.actor.kind === 'squeezed' ? look.text.replace(/\n/g, ' ') : look.text;
            if (this.typesetter) this.typesetter.set(text, this.typesetter.size);
            else label.string = text;
            if (look.textColor) cocos.setColor(label, parseColor(look.textColor));
            this.fitBackground(0, 0);
        }
        this.agreed = (editBox ?? label)?.string;
    }

    /** The object's box has grown by this much, and its parts have kept their places from its top left. */
    resize(wider: number, taller: number): void {
        const { typesetter } = this;
        const { width, height } = cocos.extentOf(this.node);
        if (this.followsHeight) typesetter?.set(typesetter.label.string, Math.max(1, height));
        if (this.actor.kind === 'squeezed') typesetter?.squeezeInto(width);
        this.fitBackground(wider, taller);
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
        const { label, size = 0, lineSpace = 0 } = this.typesetter ?? {};
        const lines = label ? label.string.split('\n').length : 1;
        return lines > 1 ? Math.max(0, lines * (size + lineSpace) - cocos.extentOf(this.node).height) : 0;
    }

    private fitBackground(wider: number, taller: number): void {
        if (!this.background) return;
        const overhang = this.wantedOverhang();
        growPart(this.background, wider, taller + overhang - this.overhang);
        this.overhang = overhang;
    }
}

/** Resizes a node, and keeps its top left corner in place. */
export function growPart(part: cocos.Node, wider: number, taller: number): void {
    if (wider === 0 && taller === 0) return;
    const box = cocos.extentOf(part);
    setPosition(part, part.position.x + wider * box.anchorX, part.position.y - taller * (1 - box.anchorY));
    box.setContentSize(box.width + wider, box.height + taller);
}
