// The report's data files, and questions that several views ask of them.

import type {
    GameCard,
    LayerCard,
    LayerDetails,
    ObjectCard,
    Overview,
    Problem,
    SizeSummary,
} from '../../types/rust.ts';
import { el } from './dom.ts';

/** An object, with where it is. */
export interface Located {
    game: GameCard;
    layer: LayerCard;
    object: ObjectCard;
}

export let overview: Overview = { live: false, stale: 0, problems: [], games: [] };

const delivered = new WeakMap<Element, unknown>();

// A page opened from a file may not fetch JSON, so each data file is a script that calls this.
Object.assign(window, {
    deliver(value: unknown): void {
        if (document.currentScript) delivered.set(document.currentScript, value);
    },
});

function load(path: string): Promise<unknown> {
    return new Promise((resolve, reject) => {
        const script = el('script', { src: path });
        script.onload = script.onerror = () => {
            script.remove();
            if (delivered.has(script)) resolve(delivered.get(script));
            else reject(new Error(`${path} cannot be loaded`));
        };
        document.head.append(script);
    });
}

/** Tells whether it changed. */
export async function loadOverview(version: string): Promise<boolean> {
    const fresh = (await load(`overview.js?${version}`)) as Overview;
    if (JSON.stringify(fresh) === JSON.stringify(overview)) return false;
    overview = fresh;
    return true;
}

/** The server measures them anew each time. */
export async function loadSizes(): Promise<{ Ok: SizeSummary } | { Err: string }> {
    return (await load('sizes.js')) as { Ok: SizeSummary } | { Err: string };
}

const knownDetails = new WeakMap<LayerCard, LayerDetails>();

export async function detailsOf(layer: LayerCard): Promise<LayerDetails> {
    if (layer.drawn === null) return { nodes: [], legacy: [] };
    const details = knownDetails.get(layer) ?? ((await load(layer.drawn.details)) as LayerDetails);
    knownDetails.set(layer, details);
    return details;
}

export async function pictureOf(path: string): Promise<SVGSVGElement> {
    const parsed = new DOMParser().parseFromString(String(await load(path)), 'image/svg+xml');
    const picture = document.adoptNode(parsed.documentElement);
    if (!(picture instanceof SVGSVGElement)) throw new Error(`${path} holds no picture`);
    picture.classList.add('picture');
    return picture;
}

export function layerTitle(layer: LayerCard): string {
    return layer.name.trim() || `Layer ${layer.id}`;
}

export function allObjects(game: GameCard): Located[] {
    return game.layers.flatMap((layer) => layer.objects.map((object) => ({ game, layer, object })));
}

/** An object may stand in several layers. The one with the id `preferred` wins. */
export function layerHolding(game: GameCard, object: number, preferred: number | null): LayerCard | undefined {
    const holders = game.layers.filter((layer) => layer.objects.some(({ id }) => id === object));
    return holders.find(({ id }) => id === preferred) ?? holders[0];
}

export function problemsOf(game: GameCard, layer: LayerCard): Problem[] {
    const objects = new Set<number | null>(layer.objects.map((object) => object.id));
    const own = overview.problems.filter((problem) => overview.games[problem.game] === game);
    return own.filter((problem) => problem.layer === layer.id || objects.has(problem.object));
}
