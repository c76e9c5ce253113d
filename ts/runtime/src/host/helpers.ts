// The old engine's small helpers.

import { Box, Point } from '../model/geometry';
import { parseLiteral } from './literal';
import { Lifetime, Loose, numberOr, textOf } from './surroundings';

export function random(limit: number): number {
    return Math.trunc(Math.random() * limit);
}

export function helperFunctions(lifetime: Lifetime) {
    const tables = new Map<string, Map<string, unknown>>();

    function tableOf(name: unknown): Map<string, unknown> {
        const table = tables.get(textOf(name)) ?? new Map<string, unknown>();
        if (tables.size === 0) lifetime.add(() => tables.clear());
        tables.set(textOf(name), table);
        return table;
    }

    return {
        ifast_random: random,
        ifast_div: (a: number, b: number): number => Math.trunc(a / (numberOr(b, 0) || 1)),
        ifast_mod: (a: number, b: number): number => a % b,
        ifast_abs: (value: number): number => Math.abs(value),
        ifast_inttostr: textOf,
        ifast_strtoint: (text: unknown, otherwise = 0): number => {
            const number = parseInt(textOf(text), 10);
            return isNaN(number) ? otherwise : number;
        },
        ifast_lenth: (text: unknown): number => textOf(text).length,
        /** Wide characters count 2. */
        getlength: (text: unknown): number => textOf(text).replace(/[\u0100-\uffff]/g, '..').length,
        ifast_stringat: (text: unknown, index: number): string => textOf(text).charAt(index),
        chartoint: (text: string): number => textOf(text).charCodeAt(0),
        inttochar: (code: number): string => String.fromCharCode(code),
        ifast_split: (text: unknown, separator: string): string[] => textOf(text).split(separator),
        ifast_replacestr: (text: unknown, from: string, to: string): string => textOf(text).replace(from, to),
        ifast_replaceall: (text: unknown, pattern: string, to: string): string =>
            textOf(text).replace(new RegExp(pattern, 'gm'), to),
        ifast_urlstr: (text: unknown): string => encodeURIComponent(textOf(text)),
        ifast_unurlstr: (text: unknown): string => decodeURIComponent(textOf(text)),
        /** Reads JSON or a JavaScript literal. Anything else gives `{ error }`. */
        ifast_tojson: (text: unknown): Loose => {
            try {
                return parseLiteral(textOf(text));
            } catch (error) {
                return { error: textOf(error) };
            }
        },
        ifast_jsontostring: (value: unknown): string => JSON.stringify(value),
        ifast_isno: (value: unknown): boolean => value === null || value === undefined,
        ifast_getonlyid: (): string => `${random(9999999999)}0${Date.now()}`,
        ifast_rect: (x: number | Box, y = 0, w = 0, h = 0): Box =>
            typeof x === 'object' ? { x: x.x, y: x.y, w: x.w, h: x.h } : { x, y, w, h },
        /** The edges count. */
        ifast_checkpoint: (x: Point['x'], y: Point['y'], box: Box): number =>
            Number(x >= box.x && x <= box.x + box.w && y >= box.y && y <= box.y + box.h),
        ifast_setkey: (table: unknown, key: unknown, value: unknown): void =>
            void tableOf(table).set(textOf(key), value),
        /** A table that has never been used reads null. */
        ifast_getkey: (table: unknown, key: unknown): Loose => {
            const isNew = !tables.has(textOf(table));
            const value = tableOf(table).get(textOf(key));
            return isNew ? null : value;
        },
        ifast_delkey: (table: unknown, key: unknown): void => void tableOf(table).delete(textOf(key)),
    };
}

/** What the old engine added to every array. */
export const ARRAY_METHODS = {
    /** Removes the items from one index to another, both included, and returns the new length. */
    remove(this: unknown[], from: number, to = from): number {
        const [first, last] = [from, to].map((index) => (index < 0 ? this.length + index : index));
        this.splice(first, last - first + 1);
        return this.length;
    },
    removeObject(this: unknown[], item: unknown): void {
        const index = this.indexOf(item);
        if (index >= 0) this.splice(index, 1);
    },
    indexofval(this: unknown[], value: unknown): number {
        return this.findIndex((item) => item == value);
    },
    removeval(this: unknown[], value: unknown): void {
        const index = this.findIndex((item) => item == value);
        if (index >= 0) this.splice(index, 1);
    },
};
