// Reads what a tree of nodes draws, in the terms of a trace.

import { apply, compose, IDENTITY, type Matrix, type Point, translation } from '../src/model/geometry.ts';
import * as cc from './cc/index.ts';

export type Item = Record<string, unknown> & { id: number; quad?: number[] };

/** What the trace needs of a GameabcGame. */
export interface GameFields {
    screenWidth: number;
    screenHeight: number;
    imageIds: number[];
    imageFiles: string[];
    imageColumns: number[];
    cellWidths: number[];
    cellHeights: number[];
    soundFiles: string[];
    sounds: cc.AudioClip[];
    soundUuids: string[];
}

/** What a node takes from those above it. */
interface Inherited {
    matrix: Matrix;
    alpha: number;
    clip: object[];
    owner: { id: number; tag?: unknown };
    /** Inside something that the runtime made, an object's component is only a clone. */
    isOwned: boolean;
}

const round = (value: number): number => Math.round(value * 100) / 100 + 0;
const ASCENTS: Record<string, number | undefined> = { alphabetic: 0.776, middle: 0.5, bottom: 1, ideographic: 1 };

/** The component of a node that has this field. */
export function fieldsOf<Fields>(node: cc.Node | null, field: keyof Fields): Fields | undefined {
    return node?.components.find((component) => field in component) as Fields | undefined;
}

/** Back to front and then the inputs, less what cannot be seen. */
export function drawnBy(scene: cc.Node, game: GameFields): Item[] {
    const { width, height } = cc.view.getDesignResolutionSize();
    const reader = new TreeReader(game);
    reader.visit(scene, { matrix: [1, 0, 0, -1, 0, height], alpha: 1, clip: [], owner: { id: 0 }, isOwned: false });
    return [...reader.items, ...reader.inputs.sort((a, b) => a.id - b.id)].filter((item) =>
        isSeen(item, width, height),
    );
}

class TreeReader {
    readonly items: Item[] = [];
    readonly inputs: Item[] = [];

    constructor(private readonly game: GameFields) {}

    visit(node: cc.Node, above: Inherited): void {
        if (!node.active) return;
        const role = /^gameabc:(\w+) ?(.*)/.exec(node.name) ?? [];
        const renderer = node.getComponent(cc.UIRenderer);
        const opacity = ((node.getComponent(cc.UIOpacity)?.opacity ?? 255) / 255) * ((renderer?.color.a ?? 255) / 255);
        const here = { ...above, matrix: compose(above.matrix, node.localMatrix()), alpha: above.alpha * opacity };
        const object = fieldsOf<{ objectId: number }>(node, 'objectId');
        if (role[1] === 'drawn') Object.assign(here, { owner: { id: Number(role[2]) }, isOwned: true });
        if (role[1] === 'copy')
            Object.assign(here, { owner: { ...above.owner, tag: JSON.parse(role[2]) as unknown }, isOwned: true });
        if (object && !here.isOwned) here.owner = { id: object.objectId };

        const editBox = node.getComponent(cc.EditBox);
        const mask = node.getComponent(cc.Mask);
        if (editBox) {
            this.inputs.push({
                ...here.owner,
                input: inputType(editBox),
                text: editBox.string,
                quad: quadOf(node, here.matrix),
            });
            return;
        }
        if (mask?.enabled)
            here.clip = [...above.clip, ...mask.subComp.drawn.map(({ path }) => shapeOf(path, here.matrix))];
        if (role[1] === 'picture') {
            this.addPieces(node, here);
            return;
        }
        if (renderer?.enabled && !mask) this.addRenderer(renderer, here, above.matrix);
        for (const child of node.children) this.visit(child, here);
    }

    private add({ owner, alpha, clip }: Inherited, item: object, opacity = 1): void {
        const total = Math.round(alpha * opacity * 1000) / 1000;
        this.items.push({ ...owner, ...item, ...(total !== 1 && { alpha: total }), ...(clip.length > 0 && { clip }) });
    }

    private addRenderer(renderer: cc.UIRenderer, here: Inherited, outer: Matrix): void {
        const { node } = renderer;
        if (renderer instanceof cc.Label) {
            if (renderer.font) this.addDigits(renderer, renderer.font, here);
            else this.addText(renderer, here, outer);
        } else if (renderer instanceof cc.Graphics) {
            for (const { path, color, width } of renderer.drawn) {
                const paint = width > 0 ? { stroke: hexOf(color), width: round(width) } : { fill: hexOf(color) };
                this.add(here, { ...paint, ...shapeOf(path, here.matrix) }, color.a / 255);
            }
        } else if (renderer instanceof cc.Sprite && renderer.spriteFrame) {
            const { insetLeft, insetTop, insetRight, insetBottom } = renderer.spriteFrame;
            const isTint = node.name === 'gameabc:tint' || node.parent?.name === 'gameabc:tint';
            const shown = this.pictureOf(renderer.spriteFrame) ?? { [isTint ? 'tint' : 'fill']: hexOf(renderer.color) };
            const slice = renderer.type === cc.Sprite.Type.SLICED && {
                slice: [insetLeft, insetTop, insetRight, insetBottom],
            };
            this.add(here, { ...shown, quad: quadOf(node, here.matrix), ...slice });
        }
    }

    /** One part of a sheet, which may have taken a sprite for each cell. */
    private addPieces(holder: cc.Node, here: Inherited): void {
        const pieces = holder.children.flatMap((node) => {
            const frame = node.active ? node.getComponent(cc.Sprite)?.spriteFrame : undefined;
            const picture = frame && this.pictureOf(frame);
            return picture ? { ...picture, box: quadOf(node, node.localMatrix()) } : [];
        });
        const [first, last] = [pieces.at(0), pieces.at(-1)];
        if (!first || !last) return;
        const [x, y] = first.cell;
        const cell = [x, y, last.cell[0] + last.cell[2] - x, last.cell[1] + last.cell[3] - y];
        const [left, top] = first.box;
        this.add(here, {
            image: first.image,
            cell,
            quad: corners(here.matrix, left, top, last.box[4] - left, top - last.box[5]),
        });
    }

    private addText(label: cc.Label, here: Inherited, outer: Matrix): void {
        const { node, fontSize: size } = label;
        const baseline = /^gameabc:text (.*)/.exec(node.parent?.name ?? '')?.[1];
        const isSqueezed = baseline !== undefined || fieldsOf<{ squeeze: boolean }>(node.parent, 'squeeze')?.squeeze;
        const maxWidth = isSqueezed ? node.parent?.getComponent(cc.UITransform)?.width : undefined;
        const align = baseline && { 0.5: 'center', 1: 'right' }[node.getComponent(cc.UITransform)?.anchorX ?? 0];
        // A trace has the size before any squeezing, and the place that a canvas would be given.
        const unscaled = compose(outer, translation(node.position.x, node.position.y));
        const matrix = isSqueezed ? unscaled : compose(here.matrix, textureStretchOf(label));
        const drop =
            Math.round(0.87 * size) - Math.round(0.776 * size) + Math.round((ASCENTS[baseline ?? ''] ?? 0) * size);
        const extras = {
            ...(maxWidth && { maxWidth }),
            ...(baseline && baseline !== 'top' && { baseline }),
            ...(align && { align }),
        };
        label.string.split('\n').forEach((text, line) => {
            const quad = corners(matrix, 0, -drop - line * label.lineHeight, size, size);
            if (text) this.add(here, { color: hexOf(label.color), text, size, quad, ...extras });
        });
    }

    private addDigits(label: cc.Label, font: cc.BitmapFont, here: Inherited): void {
        let pen = 0;
        for (const character of label.string) {
            const glyph = font.glyphs.get(character.charCodeAt(0));
            if (!glyph) continue;
            this.add(here, {
                ...this.cellOf(font.image, glyph.cell),
                quad: corners(here.matrix, pen, 0, glyph.width, label.fontSize),
            });
            pen += glyph.width;
        }
    }

    /** `undefined` for plain white. */
    private pictureOf({ texture, rect }: cc.SpriteFrame): { image: string; cell: number[] } | undefined {
        const region = texture.regions.at(0);
        if (!region)
            return texture.name ? { image: texture.name, cell: [rect.x, rect.y, rect.width, rect.height] } : undefined;
        const { image, cell } = this.cellOf(region.image, region.cell);
        return {
            image,
            cell: [cell[0] + rect.x - region.rect.x, cell[1] + rect.y - region.rect.y, rect.width, rect.height],
        };
    }

    private cellOf(image: number, cell: number): { image: string; cell: number[] } {
        const { imageIds, imageFiles, imageColumns, cellWidths, cellHeights } = this.game;
        const index = imageIds.indexOf(image);
        const [columns, width, height] = [imageColumns[index], cellWidths[index], cellHeights[index]];
        const file = imageFiles[index].replace(/.*[\\/]/, '');
        return { image: file, cell: [(cell % columns) * width, Math.floor(cell / columns) * height, width, height] };
    }
}

/** Cocos draws a text into whole pixels, and stretches them over the Label's fractional size. */
function textureStretchOf({ node, cacheMode }: cc.Label): Matrix {
    const { width, height } = node.getComponent(cc.UITransform) ?? new cc.UITransform();
    if (cacheMode === cc.Label.CacheMode.CHAR || width < 1) return IDENTITY;
    return [width / Math.floor(width), 0, 0, height / Math.floor(height), 0, 0];
}

function inputType({ inputFlag, inputMode }: cc.EditBox): string {
    if (inputFlag === cc.EditBox.InputFlag.PASSWORD) return 'password';
    return { [cc.EditBox.InputMode.ANY]: 'textarea', [cc.EditBox.InputMode.NUMERIC]: 'number' }[inputMode] ?? 'text';
}

function hexOf({ r, g, b }: cc.Color): string {
    return `#${Buffer.from([r, g, b]).toString('hex')}`;
}

/** Clockwise from the top left, of a box in a node's space, where y is up. */
function corners(matrix: Matrix, left: number, top: number, width: number, height: number): number[] {
    const points = [
        [left, top],
        [left + width, top],
        [left + width, top - height],
        [left, top - height],
    ];
    return points.flatMap(([x, y]) => Object.values(apply(matrix, x, y)).map(round));
}

function quadOf(node: cc.Node, matrix = IDENTITY): number[] {
    const { width, height, anchorX, anchorY } = node.getComponent(cc.UITransform) ?? new cc.UITransform();
    return corners(matrix, -anchorX * width, (1 - anchorY) * height, width, height);
}

/** Names the shapes that the old engine's own functions make. */
function shapeOf(path: cc.Stroke[], matrix: Matrix): object {
    const points = path.flatMap((stroke) => stroke.points.map(({ x, y }) => apply(matrix, x, y)));
    const numbers = points.flatMap(({ x, y }) => [round(x), round(y)]);
    if (path.length !== 1) return { path: numbers };
    if (points.length === 4 && path[0].isClosed) return { quad: numbers };
    const [arc, pie] = [arcThrough(points), arcThrough(points.slice(1))];
    return arc ? { arc } : pie ? { pie } : { line: numbers };
}

/** The centre, radius, start and sweep of the circle's part that all the points lie on. */
function arcThrough(points: Point[]): number[] | undefined {
    if (points.length < 9) return undefined;
    const [a, b, c] = [0, 1, 2].map((third) => points[Math.floor((third * points.length) / 3)]);
    const [a2, b2, c2] = [a, b, c].map(({ x, y }) => x * x + y * y);
    const twiceArea = 2 * (a.x * (b.y - c.y) + b.x * (c.y - a.y) + c.x * (a.y - b.y));
    const x = (a2 * (b.y - c.y) + b2 * (c.y - a.y) + c2 * (a.y - b.y)) / twiceArea;
    const y = (a2 * (c.x - b.x) + b2 * (a.x - c.x) + c2 * (b.x - a.x)) / twiceArea;
    const radius = Math.hypot(a.x - x, a.y - y);
    if (!points.every((point) => Math.abs(Math.hypot(point.x - x, point.y - y) - radius) < 0.01)) return undefined;
    const angles = points.map((point) => (Math.atan2(point.y - y, point.x - x) * 180) / Math.PI);
    const step = ((angles[1] - angles[0] + 540) % 360) - 180;
    const sweep = round(Math.abs(step) * (points.length - 1));
    const start = round(angles[step > 0 ? 0 : angles.length - 1] + 360) % 360;
    return [round(x), round(y), round(radius), sweep === 360 ? 0 : start, sweep];
}

function isSeen({ alpha, quad, text, stroke }: Item, width: number, height: number): boolean {
    if (alpha === 0 || !quad) return alpha !== 0;
    const [xs, ys] = [0, 1].map((axis) => quad.filter((_, index) => index % 2 === axis));
    const hasArea = (xs[1] - xs[0]) * (ys[3] - ys[0]) !== (ys[1] - ys[0]) * (xs[3] - xs[0]);
    // A text runs on to the right of its first square.
    const isLeftOfScreen = text === undefined && Math.max(...xs) <= 0;
    const isOnScreen = Math.min(...xs) < width && Math.min(...ys) < height && Math.max(...ys) > 0 && !isLeftOfScreen;
    return (hasArea || stroke !== undefined) && isOnScreen;
}
