// Puts clips and easels in their places around objects and layers.

import * as cocos from '../engine';
import { Paint, Painting } from '../model/paint';
import { Clipper } from './clipper';
import { Easel } from './easel';
import { Backstage } from './mirror';
import { discard } from './nodes';

const NOTHING: Painting = { behind: [], clips: [], inFront: [] };

interface Surround {
    clipper: Clipper;
    behind?: Easel;
    inFront?: Easel;
}

export class Paintings {
    private readonly backstage: Backstage;
    private readonly surrounds = new Map<cocos.Node, Surround>();

    constructor(backstage: Backstage) {
        this.backstage = backstage;
    }

    /** The node, or the mask that holds it. */
    outermost(node: cocos.Node): cocos.Node {
        return this.surrounds.get(node)?.clipper.outermost ?? node;
    }

    showAround(node: cocos.Node, id: number | string, painting = NOTHING): void {
        if (!node.isValid || (painting === NOTHING && !this.surrounds.has(node))) return;
        const surround = this.surroundOf(node);
        surround.clipper.clip(painting.clips);
        this.showBeside(surround, 'behind', surround.clipper.outermost, id, painting.behind);
        this.showBeside(surround, 'inFront', surround.clipper.outermost, id, painting.inFront);
    }

    /** Shows what was drawn before and after all the layers. `game` is the node of Game.prefab. */
    showAroundLayers(game: cocos.Node, layers: cocos.Node[], painting = NOTHING): void {
        if (painting === NOTHING && !this.surrounds.has(game)) return;
        const surround = this.surroundOf(game);
        for (const layer of layers) {
            if (painting.clips.length > 0 || this.surrounds.has(layer))
                this.surroundOf(layer).clipper.clip(painting.clips);
        }
        const siblings = layers.map((layer) => this.outermost(layer)).filter(({ parent }) => parent === game.parent);
        const [first = game, last = first] = [siblings[0], siblings[siblings.length - 1]] as (cocos.Node | undefined)[];
        this.showBeside(surround, 'behind', first, 0, painting.behind);
        this.showBeside(surround, 'inFront', last, 0, painting.inFront);
    }

    /** Removes what was added around a node that is gone. */
    forget(node: cocos.Node): void {
        const surround = this.surrounds.get(node);
        if (!surround) return;
        this.surrounds.delete(node);
        surround.behind?.release();
        surround.inFront?.release();
        if (surround.clipper.outermost !== node) discard(surround.clipper.outermost);
    }

    private surroundOf(node: cocos.Node): Surround {
        const surround = this.surrounds.get(node) ?? { clipper: new Clipper(node) };
        this.surrounds.set(node, surround);
        return surround;
    }

    private showBeside(
        surround: Surround,
        side: 'behind' | 'inFront',
        neighbour: cocos.Node,
        id: number | string,
        paints: Paint[],
    ): void {
        const { parent } = neighbour;
        if (parent && paints.length > 0) {
            const { node } = (surround[side] ??= new Easel(parent, `drawn ${id}`, this.backstage));
            if (node.parent !== parent) node.parent = parent;
            const own = node.getSiblingIndex();
            // The neighbour's index, once the easel has been taken out of the row.
            const other = neighbour.getSiblingIndex() - Number(own < neighbour.getSiblingIndex());
            const wanted = side === 'behind' ? other : other + 1;
            if (own !== wanted) node.setSiblingIndex(wanted);
        }
        surround[side]?.show(paints);
    }
}
