// An object's picture: a Sprite, or a string of digits.

import * as cocos from '../engine';
import { Actor } from '../model/actor';
import { warnOnce } from '../model/events';
import { cellBox, digitCell, Picture, Pictures } from '../model/pictures';
import { partOf } from './lettering';
import { Borders, Library } from './library';
import { addOwnChild, addSprite, setActive, setPosition, setStretch } from './nodes';

/** Where pictures come from. */
export interface Gallery {
    readonly pictures: Pictures;
    /** Absent until Game.prefab is in the scene. */
    readonly library: Library | undefined;
}

export class Imagery {
    /** A digit string's, in the font of the image that it began with. */
    readonly label: cocos.Label | undefined;
    private readonly actor: Actor;
    private readonly node: cocos.Node;
    private readonly gallery: Gallery;
    private readonly fontImage: number;
    /** A 9-slice's borders are the object's, but only its first frame records them. */
    private borders: Borders | undefined;
    private shownImage: number;
    private readonly digits: cocos.Sprite[] = [];

    constructor(actor: Actor, node: cocos.Node, image: number, gallery: Gallery) {
        this.actor = actor;
        this.node = node;
        this.gallery = gallery;
        this.label = actor.kind === 'digits' ? partOf(node, cocos.Label) : undefined;
        this.fontImage = this.label?.enabled ? image : 0;
        this.shownImage = image;
        const sprite = this.sprite();
        const frame = sprite?.type === cocos.Sprite.Type.SLICED ? sprite.spriteFrame : null;
        this.borders = frame ? [frame.insetLeft, frame.insetTop, frame.insetRight, frame.insetBottom] : undefined;
    }

    /** For a copy, whose original may show no frame just now. */
    follow(original: Imagery): void {
        this.borders = original.borders;
    }

    sprite(): cocos.Sprite | null {
        return this.node.getComponent(cocos.ProgressBar)?.barSprite ?? this.node.getComponent(cocos.Sprite);
    }

    /** `holder` gives the node for the sprites of digits. Returns false if the frames are still to come. */
    push(holder: () => cocos.Node): boolean {
        const { image } = this.actor.look;
        const { library, pictures } = this.gallery;
        if (!library) {
            warnOnce('images cannot change until Game.prefab is in the scene');
            return false;
        }
        const picture = pictures.get(image);
        if (!picture && image > 0) warnOnce(`there is no image ${image}`);
        return this.actor.kind === 'digits' ? this.drawDigits(picture, holder) : this.drawSprite(picture);
    }

    /** `undefined` while it is being loaded. */
    private frameOf(picture: Picture | undefined, cell: number): cocos.SpriteFrame | null | undefined {
        if (!picture?.sheet) return null;
        const pieces = this.gallery.library?.piecesOf(picture.sheet, cellBox(picture.grid, cell), this.borders);
        return pieces && (pieces.length > 0 ? pieces[0].frame : null);
    }

    private drawSprite(picture: Picture | undefined): boolean {
        const { image, frame: frameNumber } = this.actor.look;
        const animation = this.node.getComponent(cocos.Animation);
        if (animation) {
            // A node that has not started yet would otherwise play over the chosen frame.
            animation.playOnLoad = false;
            animation.stop();
        }
        // A 9-slice always shows the first cell.
        const frame = this.frameOf(picture, this.borders ? 0 : frameNumber - this.gallery.pictures.firstFrame);
        // Another cell of the same image is better than a gap.
        if (frame === undefined && image === this.shownImage) return false;
        const sprite = this.sprite() ?? addSprite(this.node);
        if (sprite.spriteFrame !== (frame ?? null)) sprite.spriteFrame = frame ?? null;
        this.shownImage = image;
        return frame !== undefined;
    }

    private drawDigits(picture: Picture | undefined, holder: () => cocos.Node): boolean {
        const { label } = this;
        const { text } = this.actor.look;
        const { width, height } = cocos.extentOf(this.node);
        const sheet = picture?.sheet;
        const hasFont = !!sheet && 'image' in sheet && sheet.image === this.fontImage && /^[ -~]*$/.test(text);
        if (label) {
            if (label.string !== text) label.string = text;
            if (label.enabled !== hasFont) label.enabled = hasFont;
        }
        if (label && picture && hasFont) {
            const { cellWidth, cellHeight } = picture.grid;
            setStretch(label.node, width / (cellWidth * Math.max(1, text.length)), height / cellHeight);
        }
        // Any other image has no font, so each character is a sprite.
        const count = hasFont ? 0 : text.length;
        let isComplete = true;
        while (this.digits.length < count) this.digits.push(addSprite(addOwnChild(holder(), 'digit')));
        this.digits.forEach((sprite, index) => {
            setActive(sprite.node, index < count);
            if (index >= count) return;
            const frame = this.frameOf(picture, digitCell(text.charCodeAt(index)));
            if (frame === undefined) isComplete = false;
            sprite.spriteFrame = frame ?? null;
            if (label) cocos.setColor(sprite, cocos.colorOf(label));
            cocos.extentOf(sprite.node).setContentSize(width / count, height);
            setPosition(sprite.node, ((index + 0.5) * width) / count, -height / 2);
        });
        return isComplete;
    }
}
