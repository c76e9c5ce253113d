// Runs the old game's scripts, as its page did.

import { Game } from '../model/game';
import { ARRAY_METHODS } from './helpers';
import { Scope, ScriptFunction } from './scope';
import { Loose, Surroundings } from './surroundings';
import { dataTables } from './tables';

/** What the plugin scripts leave on the real window. The build fills in the game's tag. */
const REGISTRY = 'gameabcScripts__GAME__';

/** A mode of `logmessage`. */
const TO_TITLE = 2;

interface Registered extends Record<string, unknown> {
    page?: { scripts: string[]; groups: Record<string, number[]> };
}

function registered(): Registered | undefined {
    return (globalThis as unknown as Record<string, Registered | undefined>)[REGISTRY];
}

/** Whether the game was built with its scripts. */
export function hasScripts(): boolean {
    return registered()?.page !== undefined;
}

export class Page {
    /** The scripts' `window`, while they run. */
    window: Record<string, unknown> | undefined = undefined;
    private readonly game: Game;
    private readonly surroundings: Surroundings;
    private readonly exposed: Record<string, unknown> = {};

    constructor(game: Game, surroundings: Surroundings) {
        this.game = game;
        this.surroundings = surroundings;
    }

    /** Gives the scripts a global, in place of any of theirs with that name. */
    expose(name: string, value: unknown): void {
        this.exposed[name] = value;
        if (this.window) this.window[name] = value;
    }

    /** Runs each script once, in a fresh scope. `project` holds the fields of `gameabc_Project.Property`. */
    run(functions: Record<string, (...values: Loose[]) => unknown>, project: { title?: string }): void {
        const { game, surroundings } = this;
        const { face } = game.events;
        const scripts = registered();
        if (!scripts?.page) return;
        const scope = new Scope(surroundings.lifetime);
        const faceBefore = { ...face };
        surroundings.lifetime.add(() => {
            for (const name of Object.keys(face)) Reflect.deleteProperty(face, name);
            Object.assign(face, faceBefore);
            this.window = undefined;
        });
        this.window = scope.window;
        game.groupLists = scripts.page.groups;
        scope.defineFixed('gameabc_face', face);
        for (const name of Object.keys(functions)) scope.define(name, functions[name]);
        Object.assign(Array.prototype, ARRAY_METHODS);
        for (const name of scripts.page.scripts) {
            // Again before each script, since the last may have declared the same name.
            Object.assign(scope.window, this.exposed);
            const script = scripts[name];
            if (typeof script === 'function') scope.run(script as ScriptFunction);
            else console.error(new Error(`gameabc: scripts/${name}.js has not been loaded as a plugin`));
        }
        Object.assign(scope.window, this.exposed);
        hideAdditions();
        const tables = dataTables(game, surroundings, project);
        for (const name of Object.keys(tables)) scope.defineLazily(name, tables[name]);
        if (project.title) functions.logmessage(project.title, TO_TITLE);
        scope.announceLoad();
    }
}

/** Prototypes are shared with Cocos, whose `for in` loops must not meet what was added to them. */
function hideAdditions(): void {
    for (const { prototype } of [Object, Array, String, Function]) {
        for (const name of Object.keys(prototype)) Object.defineProperty(prototype, name, { enumerable: false });
    }
}
