// Layers, their order, and which object lies under a point.

import { Actor } from './actor';
import { Point } from './geometry';

/** What shows a layer. */
export interface LayerMirror {
    pull(): void;
    push(): void;
}

export class Layer {
    /** 0 holds the objects that are in no layer. */
    readonly id: number;
    name = '';
    /** Back to front. */
    actors: Actor[] = [];
    shown = true;
    clickable = true;
    /** A layer outside the order never draws, and its timers stand still. */
    inOrder = true;
    mirror: LayerMirror | undefined = undefined;

    constructor(id: number) {
        this.id = id;
    }

    isDrawn(): boolean {
        this.mirror?.pull();
        return this.shown && this.inOrder;
    }

    setShown(shown: boolean): void {
        this.mirror?.pull();
        this.shown = shown;
    }
}

export class Layers {
    /** Back to front, with those outside the order. The list is replaced, never changed. */
    all: Layer[] = [];
    /** Who draws in whose turn, after `set_chargez`. */
    readonly standIns = new Map<Actor, Actor>();

    get(id: number): Layer | undefined {
        return this.all.find((layer) => layer.id === id);
    }

    /** Makes these the order, all shown. */
    arrange(order: Layer[]): void {
        const kept = order.concat(this.all.filter((layer) => layer.id === 0));
        for (const layer of this.all) {
            layer.mirror?.pull();
            layer.inOrder = kept.indexOf(layer) >= 0;
            if (layer.inOrder) layer.shown = true;
        }
        // Sorted into the places that they held, so that the others' nodes need not move.
        const queue = kept.filter((layer, index) => kept.lastIndexOf(layer) === index);
        this.all = this.all.map((layer) => (layer.inOrder ? (queue.shift() ?? layer) : layer));
    }

    raise(raised: Layer): void {
        this.arrange(this.all.filter((layer) => layer.inOrder && layer.id !== 0).concat(raised));
    }

    /** Lets two actors draw in each other's turn. */
    swap(one: Actor, other: Actor): void {
        const turns = [one, other].map((actor) => {
            let turn = actor;
            this.standIns.forEach((standIn, owner) => {
                if (standIn === actor) turn = owner;
            });
            return turn;
        });
        this.standIns.set(turns[0], other).set(turns[1], one);
    }

    /** The frontmost actor that takes a press there. Scale, rotation, alpha, clips and copies do not count. */
    hit(point: Point): Actor | undefined {
        let found: Actor | undefined;
        for (const layer of this.all) {
            if (!layer.isDrawn()) continue;
            for (const actor of layer.actors) {
                // An input lies above everything.
                const isInput = actor.kind === 'input';
                if (!isInput && (!layer.clickable || found?.kind === 'input')) continue;
                if (!actor.isVisible() || !actor.contains(point, actor.parentShare())) continue;
                if (actor.isClickable() && !actor.mirror?.isInHiddenHolder()) found = actor;
            }
        }
        return found;
    }
}
