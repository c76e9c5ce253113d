// Shows what the drawing callbacks drew, on nodes that are kept from frame to frame.

import * as cocos from '../engine';
import { Actor, Aspect } from '../model/actor';
import { parseColor } from '../model/color';
import { Box, compose, invert, translation } from '../model/geometry';
import { ActorMark, isSame, Mark, Paint, Path, PictureMark, ShapeMark, TextMark } from '../model/paint';
import { Clipper, trace } from './clipper';
import { Backstage, NodeMirror } from './mirror';
import { addLegacyHolder, addOwnChild, addSprite, discard, FLIP_Y, legacyMatrixOf, ownName } from './nodes';
import { setActive, setMatrix, setPosition } from './nodes';
import { ASCENT, Typesetter } from './typesetter';

/** How far above its y a text's top lies, in its size. */
const ASCENTS: Record<string, number | undefined> = { alphabetic: ASCENT, middle: 0.5, bottom: 1, ideographic: 1 };
const ANCHORS: Record<string, number | undefined> = { center: 0.5, right: 1, end: 1 };

/** One node, which shows one kind of mark. */
class Stroke {
    readonly node: cocos.Node;
    private readonly backstage: Backstage;
    private shown: Paint | undefined = undefined;
    /** The library's arrivals when it was drawn without its frames. */
    private awaitedSince: number | undefined = undefined;
    private typesetter: Typesetter | undefined = undefined;
    private puppet: Actor | undefined = undefined;

    constructor(parent: cocos.Node, mark: Mark, backstage: Backstage) {
        this.node = addLegacyHolder(parent, mark.kind);
        this.backstage = backstage;
    }

    canShow(mark: Mark): boolean {
        const shown = this.shown?.mark;
        return mark.kind === 'actor' && shown?.kind === 'actor'
            ? mark.original === shown.original
            : mark.kind === shown?.kind;
    }

    show(paint: Paint): void {
        const { node } = this;
        const { mark, alpha } = paint;
        const hasArrived = this.awaitedSince !== undefined && this.awaitedSince !== this.backstage.library?.arrivals;
        setActive(node, true);
        if (!hasArrived && isSame(paint, this.shown)) return;
        this.shown = paint;
        if (mark.kind === 'shape') {
            this.showShape(mark, alpha);
            return;
        }
        const matrix = mark.kind === 'text' ? compose(paint.matrix, translation(mark.x, mark.y)) : paint.matrix;
        setMatrix(node, compose(FLIP_Y, compose(matrix, FLIP_Y)));
        if (cocos.opacityOf(node) !== alpha * 255) cocos.setOpacity(node, alpha * 255);
        if (mark.kind === 'picture') this.showPicture(mark);
        else if (mark.kind === 'text') this.showText(mark);
        else if (mark.kind === 'actor') this.showActor(mark);
        else cocos.setColor(this.showSprite(0, cocos.whiteFrame(), mark.box), parseColor(mark.color));
    }

    release(): void {
        this.puppet?.release();
        discard(this.node);
    }

    /** Its path is already on the screen. */
    private showShape({ path, color, lineWidth }: ShapeMark, alpha: number): void {
        const graphics = this.node.getComponent(cocos.Graphics) ?? this.node.addComponent(cocos.Graphics);
        const rgba = parseColor(color);
        graphics.fillColor = graphics.strokeColor = cocos.colorFrom({ ...rgba, a: Math.round(rgba.a * alpha) });
        // Cocos smooths a line inwards, which takes a pixel from its width.
        graphics.lineWidth = lineWidth + 1;
        trace(graphics, path, FLIP_Y);
        if (lineWidth > 0) graphics.stroke();
        else graphics.fill();
    }

    /** The sheet has been cut into cells, so a part of it may take several sprites. */
    private showPicture({ sheet, source, box }: PictureMark): void {
        const { library } = this.backstage;
        const pieces = library?.piecesOf(sheet, source);
        this.awaitedSince = pieces ? undefined : (library?.arrivals ?? -1);
        const across = box.w / source.w;
        const down = box.h / source.h;
        pieces?.forEach(({ frame, x, y, w, h }, index) => {
            const corner = { x: box.x + (x - source.x) * across, y: box.y + (y - source.y) * down };
            this.showSprite(index, frame, { ...corner, w: w * across, h: h * down });
        });
        for (const spare of this.node.children.slice(pieces?.length ?? 0)) setActive(spare, false);
    }

    private showSprite(index: number, frame: cocos.SpriteFrame, { x, y, w, h }: Box): cocos.Sprite {
        const node = this.node.children[index] ?? addOwnChild(this.node, 'piece');
        const sprite = node.getComponent(cocos.Sprite) ?? addSprite(node);
        setActive(node, true);
        sprite.spriteFrame = frame;
        cocos.extentOf(node).setContentSize(Math.abs(w), Math.abs(h));
        setPosition(node, x + w / 2, -y - h / 2);
        return sprite;
    }

    private showText({ text, size, color, isBold, family, baseline, align, maxWidth }: TextMark): void {
        const how = { isNew: true, isSqueezed: true };
        const typesetter = (this.typesetter ??= new Typesetter(cocos.addLabel(addOwnChild(this.node, 'letters')), how));
        const { label } = typesetter;
        this.node.name = ownName(`text ${baseline}`);
        cocos.extentOf(this.node).setContentSize(maxWidth, size);
        cocos.extentOf(label.node).setAnchorPoint(ANCHORS[align] ?? 0, 1);
        cocos.setColor(label, parseColor(color));
        cocos.setBold(label, isBold);
        if (label.fontFamily !== family) label.fontFamily = family;
        // A canvas draws a line break as a space.
        typesetter.set(text.replace(/\n/g, ' '), Math.max(1, size));
        typesetter.placeTop(Math.round((ASCENTS[baseline] ?? 0) * size));
        typesetter.squeezeInto(maxWidth);
    }

    private showActor({ original, look }: ActorMark): void {
        if (this.puppet) {
            const { image, frame } = this.puppet.look;
            const isSamePicture = image === look.image && frame === look.frame;
            Object.assign(this.puppet.change(isSamePicture ? Aspect.look & ~Aspect.picture : Aspect.look), look);
        } else {
            this.puppet = new Actor(original.id, original.kind, look);
            if (original.mirror instanceof NodeMirror) original.mirror.clone(this.puppet, this.node, 'object');
        }
        this.puppet.flush();
    }
}

/** Neighbouring marks under the same clips, which share their masks. */
interface Run {
    node: cocos.Node;
    clipper: Clipper;
    strokes: Stroke[];
}

export class Easel {
    /** Its origin is the legacy screen's top left. */
    readonly node: cocos.Node;
    private readonly backstage: Backstage;
    private readonly runs: Run[] = [];

    constructor(parent: cocos.Node, role: string, backstage: Backstage) {
        this.node = addLegacyHolder(parent, role);
        this.backstage = backstage;
    }

    show(paints: Paint[]): void {
        setActive(this.node, paints.length > 0);
        if (paints.length === 0) return;
        setMatrix(this.node, compose(invert(legacyMatrixOf(this.node.parent)), FLIP_Y));
        const groups: { clips: Path[]; paints: Paint[] }[] = [];
        for (const paint of paints) {
            const last = groups[groups.length - 1] as (typeof groups)[number] | undefined;
            if (last && isSame(last.clips, paint.clips)) last.paints.push(paint);
            else groups.push({ clips: paint.clips, paints: [paint] });
        }
        groups.forEach((group, index) => {
            const run = this.runs[index] ?? this.addRun();
            setActive(run.clipper.outermost, true);
            run.clipper.clip(group.clips);
            this.showRun(run, group.paints);
        });
        for (const run of this.runs.slice(groups.length)) setActive(run.clipper.outermost, false);
    }

    release(): void {
        for (const { strokes } of this.runs) for (const stroke of strokes) stroke.release();
        discard(this.node);
    }

    private addRun(): Run {
        const node = addOwnChild(this.node, 'run');
        const run = { node, clipper: new Clipper(node), strokes: [] };
        this.runs.push(run);
        return run;
    }

    private showRun({ node, strokes }: Run, paints: Paint[]): void {
        paints.forEach((paint, index) => {
            // A later node of the right kind is moved up, so that a mark that comes and goes makes no new nodes.
            let found = index;
            while (found < strokes.length && !strokes[found].canShow(paint.mark)) found++;
            if (found === strokes.length) strokes.push(new Stroke(node, paint.mark, this.backstage));
            if (found !== index) {
                strokes.splice(index, 0, strokes.splice(found, 1)[0]);
                strokes[index].node.setSiblingIndex(index);
            }
            strokes[index].show(paint);
        });
        for (const spare of strokes.slice(paints.length)) setActive(spare.node, false);
    }
}
