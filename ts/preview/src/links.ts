// The page's addresses.

import type { GameCard, LayerCard, NodeCard } from '../../types/rust.ts';
import { overview } from './data.ts';

export function layerLink(game: GameCard, layer: LayerCard, object: number | null = null): string {
    return `#/layer/${overview.games.indexOf(game)}/${layer.id}${object === null ? '' : `/object/${object}`}`;
}

/** A node that no object stands behind goes by its fileId, since its `__id__` changes with each edit above it. */
export function nodeKey(node: NodeCard): string {
    return encodeURIComponent(node.file_id ?? node.id);
}

export function nodeLink(game: GameCard, layer: LayerCard, node: NodeCard): string {
    const link = layerLink(game, layer, node.object);
    return node.object === null ? `${link}/node/${nodeKey(node)}` : link;
}

/** `cell` counts from 0, and the address from 1, as the game does. */
export function sheetLink(game: GameCard, image: number, cell: number | null = null): string {
    return `#/sheet/${overview.games.indexOf(game)}/${image}${cell === null ? '' : `/cell/${cell + 1}`}`;
}
