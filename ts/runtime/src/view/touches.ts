// Turns Cocos's touches into the model's presses.

import * as cocos from '../engine';
import { Actor } from '../model/actor';
import { Game } from '../model/game';
import { Point, withoutNoise } from '../model/geometry';
import { componentClasses, componentOf, Screen } from './fields';
import { NodeMirror } from './mirror';
import { fallback } from './nodes';

export class Touches {
    /** With the old scripts, the old engine's rules hold: one pointer, hits by box, and events in the frame. */
    followsOldEngine = false;
    private readonly game: Game;
    private readonly mirrors: Map<cocos.Node, NodeMirror>;
    /** The node that Cocos gave each touch to. */
    private readonly takers = new Map<number, cocos.Node | undefined>();
    private leading: { id: number; input: NodeMirror | undefined } | undefined = undefined;

    constructor(game: Game, mirrors: Map<cocos.Node, NodeMirror>) {
        this.game = game;
        this.mirrors = mirrors;
    }

    /** Takes a touch on an object or, without one, a touch that no node took. */
    take(event: cocos.EventTouch, mirror?: NodeMirror): void {
        const phases: Record<'TOUCH_START' | 'TOUCH_MOVE' | 'TOUCH_CANCEL', string> = cocos.Node.EventType;
        const type: string = event.type;
        const id = event.getID() ?? 0;
        const world = cocos.worldPointOf(event);
        if (type === phases.TOUCH_START) {
            const hasBubbled = mirror && event.target !== mirror.node;
            if (hasBubbled) return;
            this.takers.set(id, mirror?.node);
            this.press(id, world, mirror?.actor);
        } else if (type === phases.TOUCH_MOVE) {
            const finger = this.fingerOf(id);
            if (finger !== undefined && this.game.display.screen.clickable)
                this.game.pointer.move(finger, this.onScreen(id, world));
        } else {
            // Hiding a pressed node cancels its touch, but the real release is still to come.
            if (type === phases.TOUCH_CANCEL && mirror && !mirror.node.activeInHierarchy) return;
            const taker = this.takers.get(id);
            if (!mirror && taker?.isValid) cocos.releaseTouch(taker, id);
            this.release(id, world);
            this.takers.delete(id);
        }
        if (!this.followsOldEngine) this.game.pointer.deliver(this.game.now, 'at once');
    }

    forget(): void {
        this.takers.clear();
        this.leading = undefined;
    }

    private press(id: number, world: Point, touched: Actor | undefined): void {
        const { game } = this;
        if (!game.display.screen.clickable) return;
        const at = this.onScreen(id, world);
        if (!this.followsOldEngine) {
            game.pointer.press(id, at, touched, game.now);
            return;
        }
        const target = game.layers.hit(at);
        const input = target?.kind === 'input' && target.mirror instanceof NodeMirror ? target.mirror : undefined;
        this.leading = { id, input };
        if (!input) game.pointer.press(0, at, target, game.now);
    }

    private release(id: number, world: Point): void {
        const { game } = this;
        const at = this.onScreen(id, world);
        if (!game.display.screen.clickable) {
            // The modal mask has opened since the press, which ends unheard.
            game.pointer.forget();
        } else if (!this.followsOldEngine) {
            game.pointer.release(id, at, this.topmostAt(world, cocos.currentScene()), false);
        } else if (this.leading?.id === id) {
            const over = game.layers.hit(at);
            // An old input lay above everything, but in Cocos a later object may cover it.
            if (this.leading.input) this.leading.input.editBox?.focus();
            else game.pointer.release(0, at, over, true);
            this.leading = undefined;
        }
    }

    private fingerOf(id: number): number | undefined {
        if (!this.followsOldEngine) return id;
        return this.leading?.id === id && !this.leading.input ? 0 : undefined;
    }

    private onScreen(id: number, world: Point): Point {
        const screen = (this.followsOldEngine ? undefined : layerHolding(this.takers.get(id))) ?? fallback.screen;
        if (!screen) return world;
        const local = cocos.toNodeSpace(screen.node, world);
        const x = withoutNoise(screen.screenWidth / 2 + local.x);
        const y = withoutNoise(screen.screenHeight / 2 - local.y);
        return this.followsOldEngine ? { x: Math.trunc(x) + 0, y: Math.trunc(y) + 0 } : { x, y };
    }

    private topmostAt(world: Point, node: cocos.Node | null): Actor | undefined {
        if (!node) return undefined;
        for (const child of node.children.filter(({ active }) => active).reverse()) {
            const found = this.topmostAt(world, child);
            if (found) return found;
        }
        const mirror = this.mirrors.get(node);
        if (!mirror || mirror.isClone || !mirror.actor.isClickable() || cocos.scaleOf(node).x === 0) return undefined;
        const { width, height, anchorX, anchorY } = cocos.extentOf(node);
        const { x, y } = cocos.toNodeSpace(node, world);
        const isInside =
            Math.abs(x - (0.5 - anchorX) * width) <= width / 2 && Math.abs(y - (0.5 - anchorY) * height) <= height / 2;
        return isInside ? mirror.actor : undefined;
    }
}

function layerHolding(held: cocos.Node | undefined): Screen | undefined {
    for (let node = held?.isValid ? held.parent : null; node; node = node.parent) {
        const layer = componentOf(node, componentClasses.layer);
        if (layer) return layer;
    }
    return undefined;
}
