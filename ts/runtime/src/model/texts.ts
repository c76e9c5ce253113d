// The GameTxt table.

import { Actor, Aspect } from './actor';

export interface TextEntry {
    text: string;
    color?: string;
}

export type TextTable = Record<string, TextEntry | undefined>;

export class Texts {
    original: TextTable = {};
    translation: TextTable | undefined = undefined;
    /** What scripts have put there with `set_rec`. */
    written: TextTable = {};

    get(id: number): TextEntry | undefined {
        const top = this.written[id] ?? this.translation?.[id] ?? this.original[id];
        return top && { ...this.original[id], ...this.translation?.[id], ...top };
    }

    /** Shows the present entry for the actor's `textId`. */
    relabel(actor: Actor): void {
        const entry = actor.textId === 0 ? undefined : this.get(actor.textId);
        if (!entry) return;
        const look = actor.change(Aspect.text);
        look.text = entry.text;
        // Only type 3 text takes its colour from the table.
        if (actor.kind === 'squeezed' && entry.color) look.textColor = entry.color;
    }
}
