// Clips a node by putting it inside masks.

import * as cocos from '../engine';
import { apply, invert, Matrix } from '../model/geometry';
import { isSame, Path } from '../model/paint';
import { addOwnChild, legacyMatrixOf } from './nodes';

/** Draws a path of the legacy screen. */
export function trace(graphics: cocos.Graphics, path: Path, toNode: Matrix): void {
    graphics.clear();
    for (const { points, isClosed } of path) {
        points.forEach((point, index) => {
            const { x, y } = apply(toNode, point.x, point.y);
            if (index === 0) graphics.moveTo(x, y);
            else graphics.lineTo(x, y);
        });
        if (isClosed) graphics.close();
    }
}

export class Clipper {
    private readonly node: cocos.Node;
    /** Innermost first. A mask that is no longer needed is disabled, since it may well be needed again. */
    private readonly masks: { mask: cocos.Mask; shows: [Path, Matrix] | undefined }[] = [];

    constructor(node: cocos.Node) {
        this.node = node;
    }

    /** What stands in the node's place among its siblings. */
    get outermost(): cocos.Node {
        return this.masks.length > 0 ? this.masks[this.masks.length - 1].mask.node : this.node;
    }

    clip(paths: Path[]): void {
        while (this.masks.length < paths.length && this.outermost.parent) this.wrap(this.outermost.parent);
        this.masks.forEach((entry, index) => {
            const { mask } = entry;
            const path = paths[paths.length - 1 - index] as Path | undefined;
            const wanted: [Path, Matrix] | undefined = path && [path, invert(legacyMatrixOf(mask.node))];
            if (isSame(wanted, entry.shows)) return;
            entry.shows = wanted;
            mask.enabled = wanted !== undefined;
            if (!wanted) return;
            const graphics = cocos.stencilOf(mask);
            trace(graphics, wanted[0], wanted[1]);
            graphics.fill();
        });
    }

    private wrap(parent: cocos.Node): void {
        const inner = this.outermost;
        const wrapper = addOwnChild(parent, 'clip');
        // Its box is its parent's, for the sake of Widgets and touches inside it.
        const { width, height, anchorX, anchorY } = cocos.extentOf(parent);
        cocos.extentOf(wrapper).setContentSize(width, height);
        cocos.extentOf(wrapper).setAnchorPoint(anchorX, anchorY);
        wrapper.setSiblingIndex(inner.getSiblingIndex());
        inner.parent = wrapper;
        this.masks.push({ mask: cocos.addStencilMask(wrapper), shows: undefined });
    }
}
