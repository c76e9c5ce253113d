// One layer's nodes, with what is known of each.

import type {
    EditCard,
    GameCard,
    LayerCard,
    LayerDetails,
    NodeCard,
    ObjectCard,
    Problem,
} from '../../../types/rust.ts';
import { problemsOf } from '../data.ts';
import { boundsOf } from './geometry.ts';

export class LayerModel {
    /** Parents before their children. */
    readonly nodes: NodeCard[];
    /** Without the texts, backgrounds and so on that were generated for an object. */
    readonly ownNodes: NodeCard[];
    readonly legacy: Map<number, [string, string][]>;
    readonly problems: Problem[];
    private readonly nodesById: Map<number | null, NodeCard>;
    private readonly objects: Map<number | null, ObjectCard>;

    constructor(
        readonly game: GameCard,
        readonly layer: LayerCard,
        { nodes, legacy }: LayerDetails,
    ) {
        this.nodes = nodes;
        this.ownNodes = nodes.filter((node) => !node.is_part);
        this.legacy = new Map(legacy);
        this.problems = problemsOf(game, layer);
        this.nodesById = new Map(nodes.map((node) => [node.id, node]));
        this.objects = new Map(layer.objects.map((object) => [object.id, object]));
    }

    node(id: number | null): NodeCard | undefined {
        return this.nodesById.get(id);
    }

    /** The node, its parent, and so on up to the root. */
    lineage(node: NodeCard): NodeCard[] {
        const lineage = [];
        for (let next: NodeCard | undefined = node; next; next = this.node(next.parent)) lineage.push(next);
        return lineage;
    }

    objectOf(node: NodeCard): ObjectCard | undefined {
        return this.objects.get(node.object);
    }

    groupOf(node: NodeCard): number {
        return this.objectOf(node)?.group ?? 0;
    }

    problemsOf(node: NodeCard): Problem[] {
        return node.object === null ? [] : this.problems.filter((problem) => problem.object === node.object);
    }

    editsOf(node: NodeCard): EditCard[] {
        return this.layer.edits.filter((edit) =>
            node.object === null ? edit.node === node.name : edit.object === node.object,
        );
    }

    /** Whether it lies wholly off the screen. */
    isParked(node: NodeCard): boolean {
        if (!node.corners) return false;
        const [{ left, top, right, bottom }, [width, height]] = [boundsOf(node.corners), this.game.screen];
        return right < 0 || bottom < 0 || left >= width || top >= height;
    }
}
