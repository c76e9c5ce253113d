// The global scope that the old scripts share, apart from Cocos's. The build has made `score` into `$g.score`.

import { guarded } from '../model/events';
import { Lifetime, textOf } from './surroundings';

type Globals = Record<PropertyKey, unknown>;
type Callback = (...values: unknown[]) => unknown;

/** What the build makes of a script. */
export type ScriptFunction = (
    globals: Globals,
    window: Globals,
    thisOf: (value: unknown) => unknown,
    declare: (names: string[]) => void,
    dynamic: (ownPrefix: string) => object,
) => void;

const real = globalThis as unknown as Globals;

/** Cocos's own globals, which a script that defines the same names must not find. */
const HIDDEN = /^(cc|legacyCC|System|CC_.*|_CCSettings|gameabcScripts_.*)$/;
/** Assigning to these acts on the page. */
const WRITTEN_THROUGH = /^(location|on(?!load$)[a-z]+)$/;

export class Scope {
    /** What scripts know as `window`: the same names, but a missing one reads as undefined. */
    readonly window: Globals;
    /** Its own members are fast. Its prototype falls back on the platform, and throws for an unknown name. */
    private readonly globals: Globals;
    private readonly lifetime: Lifetime;
    private readonly loadListeners: unknown[] = [];

    constructor(lifetime: Lifetime) {
        this.lifetime = lifetime;
        const platform = new Proxy(Object.create(null) as Globals, {
            has: (_, name) => isOnPlatform(name),
            get: (_, name) => this.borrow(name),
            set: (_, name, value) => this.assign(name, value),
        });
        this.globals = Object.create(platform) as Globals;
        this.window = new Proxy(this.globals, {
            get: (globals, name) => (name in globals ? globals[name] : undefined),
        });
        for (const name of ['window', 'self', 'top', 'parent', 'globalThis']) this.define(name, this.window);
        this.defineTimer('setTimeout', 'clearTimeout');
        this.defineTimer('setInterval', 'clearInterval');
        this.defineTimer('requestAnimationFrame', 'cancelAnimationFrame');
        this.defineListeners();
    }

    define(name: PropertyKey, value: unknown): void {
        Object.defineProperty(this.globals, name, { value, writable: true, enumerable: true, configurable: true });
    }

    /** A global that is only made if a script reads it. */
    defineLazily(name: string, make: () => unknown): void {
        const set = (value: unknown): unknown => {
            this.define(name, value);
            return value;
        };
        Object.defineProperty(this.globals, name, { get: () => set(make()), set, configurable: true });
    }

    /** A global that stays this object, whatever is assigned to it: it takes the members instead. */
    defineFixed(name: string, object: object): void {
        Object.defineProperty(this.globals, name, {
            get: () => object,
            set: (value) => void Object.assign(object, value),
        });
    }

    /** As in a page, an exception ends only that script. */
    run(script: ScriptFunction): void {
        const { globals, window } = this;
        const thisOf = (value: unknown): unknown => (value === real || value === globals ? window : value);
        const declare = (names: string[]): void => {
            for (const name of names) if (!(name in globals)) this.define(name, undefined);
        };
        guarded(() => script(globals, window, thisOf, declare, (prefix) => this.dynamic(prefix)));
    }

    announceLoad(): void {
        const onload = Object.getOwnPropertyDescriptor(this.globals, 'onload')?.value as unknown;
        for (const listener of [onload].concat(this.loadListeners.splice(0))) {
            if (typeof listener === 'function') guarded(() => void listener.call(this.window, { type: 'load' }));
        }
    }

    /** For `with`, around code whose names the build cannot know. It takes them all, so that none leaks out. */
    private dynamic(ownPrefix: string): object {
        const isGlobal = (name: PropertyKey): boolean => name !== 'eval' && !textOf(name).startsWith(ownPrefix);
        return new Proxy(this.window, { has: (_, name) => isGlobal(name) });
    }

    private borrow(name: PropertyKey): unknown {
        if (typeof name === 'symbol') return undefined;
        if (!isOnPlatform(name)) throw new ReferenceError(`${name} is not defined`);
        const value = real[name];
        // `alert` and its kind work only on the real window. A name in upper case is a class or a namespace.
        const isMethod = typeof value === 'function' && /^[a-z]/.test(textOf(name)) && !(name in Object.prototype);
        const borrowed = isMethod ? Object.assign((value as Callback).bind(real), value) : value;
        if (isMethod || /^([A-Z]|console$)/.test(textOf(name))) this.define(name, borrowed);
        return borrowed;
    }

    private assign(name: PropertyKey, value: unknown): boolean {
        if (!WRITTEN_THROUGH.test(textOf(name)) || !isOnPlatform(name)) {
            this.define(name, value);
            return true;
        }
        const before = real[name];
        if (name !== 'location') this.lifetime.add(() => (real[name] = before));
        real[name] = value;
        return true;
    }

    private defineTimer(start: string, stop: string): void {
        const running = new Map<unknown, () => void>();
        const forget = (handle: unknown): void => {
            running.get(handle)?.();
            running.delete(handle);
        };
        const cancel = (handle: unknown): void => {
            forget(handle);
            (real[stop] as Callback)(handle);
        };
        this.define(stop, cancel);
        this.define(start, (work: unknown, delay: unknown, ...values: unknown[]) => {
            const fire = (time: unknown): void => {
                if (start !== 'setInterval') forget(handle);
                const given = start === 'requestAnimationFrame' ? [time] : values;
                guarded(() => void this.asFunction(work).apply(this.window, given));
            };
            const handle = (real[start] as Callback)(fire, delay);
            running.set(
                handle,
                this.lifetime.add(() => cancel(handle)),
            );
            return handle;
        });
    }

    /** A timer may be given code as text, which only a platform that allows `eval` can run. */
    private asFunction(work: unknown): Callback {
        if (typeof work === 'function') return work as Callback;
        // eslint-disable-next-line @typescript-eslint/no-implied-eval -- the script asked for it
        const compiled = new Function('$g', `with ($g) { ${textOf(work)}\n}`) as Callback;
        return () => compiled.call(this.window, this.dynamic('$g'));
    }

    /** The page has long since loaded, and its other listeners must end with the game. */
    private defineListeners(): void {
        const page = globalThis as unknown as Partial<Window>;
        this.define('addEventListener', (type: string, listener: EventListener, options?: boolean) => {
            if (type === 'load' || type === 'DOMContentLoaded') {
                this.loadListeners.push(listener);
                return;
            }
            page.addEventListener?.(type, listener, options);
            this.lifetime.add(() => page.removeEventListener?.(type, listener, options));
        });
        this.define('removeEventListener', (type: string, listener: EventListener, options?: boolean) => {
            page.removeEventListener?.(type, listener, options);
        });
    }
}

function isOnPlatform(name: PropertyKey): boolean {
    return name in real && !HIDDEN.test(textOf(name));
}
