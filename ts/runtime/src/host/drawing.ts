// The old drawing functions. What they draw lasts one frame, and counts only inside a drawing callback.

import { ActorId, Aspect } from '../model/actor';
import { Game } from '../model/game';
import { Box, ORIGIN, Point, RADIANS_PER_DEGREE } from '../model/geometry';
import { textMark } from '../model/paint';
import { Context } from './context';
import { Loose, numberOr, Surroundings, textOf } from './surroundings';

/** The object from whose top left x and y count. 0 and the context are the screen. */
type From = ActorId | Context;

const DEGREES_PER_PERCENT = 3.6;

export function drawingFunctions(game: Game, surroundings: Surroundings) {
    const context = new Context(game, surroundings);

    function pointFrom(from: From, x: unknown, y: unknown): Point {
        const corner = from instanceof Context ? ORIGIN : (game.find(from)?.sync(Aspect.place) ?? ORIGIN);
        return { x: corner.x + numberOr(x, 0), y: corner.y + numberOr(y, 0) };
    }

    function boxFrom(from: From, [x, y, w, h]: unknown[]): Box {
        return { ...pointFrom(from, x, y), w: numberOr(w, 0), h: numberOr(h, 0) };
    }

    function colorOr(color: unknown): string {
        return color ? textOf(color) : 'red';
    }

    return {
        /**
         * `(o, 0, x, y, w, h)` clips the rest of the object's turn to a box.
         * `(o, 1, x, y, w, h, start, end, back)` clips it to a circle, or unless `start` is 0 to a sector, in percent
         * from 12 o'clock.
         */
        set_clip: (from: From, isRound: number, ...numbers: number[]): void => {
            const { x, y, w, h } = boxFrom(from, numbers);
            const [start = 0, end = 0, backwards = 0] = numbers.slice(4).map((value) => numberOr(value, 0));
            const radiansAt = (percent: number): number => (percent * DEGREES_PER_PERCENT - 90) * RADIANS_PER_DEGREE;
            const outline = context.newPath();
            if (numberOr(isRound, 0) === 0) {
                outline.rect(x, y, w, h);
            } else if (start === 0) {
                outline.arc(x + w / 2, y + h / 2, w / 2, 0, 2 * Math.PI, false);
            } else {
                outline.moveTo(x + w / 2, y + h / 2);
                outline.arc(x + w / 2, y + h / 2, w / 2, radiansAt(start), radiansAt(end), backwards !== 0);
            }
            context.clipTo(outline.close().path);
        },

        /** `(o, image, x, y, w, h, sx, sy, sw, sh)` draws part of an image. */
        ifast_mydrawbmp: (from: From, image: number, ...numbers: number[]): void => {
            const sheet = game.pictures.get(numberOr(image, 0))?.sheet;
            game.pictures.use(numberOr(image, 0));
            const source = boxFrom(context, numbers.slice(4));
            if (sheet) game.turn?.add({ kind: 'picture', sheet, source, box: boxFrom(from, numbers) });
        },

        /** Draws an entry of the text table in its colour. */
        ifast_mydrawtext: (from: From, textId: number, x: number, y: number, maxWidth: number, size: number): void => {
            const entry = game.texts.get(textId);
            if (!entry) return;
            const at = pointFrom(from, x, y);
            const mark = textMark(entry.text, at.x, at.y, numberOr(size, 10), entry.color ?? 'black');
            game.turn?.add({ ...mark, maxWidth: numberOr(maxWidth, 0) });
        },

        /** Draws an object as it is now, even a hidden one, without its copies. */
        ifast_mydrawsprite: (from: From, id: ActorId, x: number, y: number): void => {
            const source = game.find(id);
            if (!from || !source) return;
            const look = { ...source.sync(Aspect.look), ...pointFrom(from, x, y) };
            game.turn?.add({ kind: 'actor', original: source.copyOf?.original ?? source, look });
        },

        /** `(o, line, x, y, w, h, colour)` fills a box if `line` is 0, else outlines it. */
        drawrect: (from: From, line: number, ...rest: Loose[]): void => {
            const { x, y, w, h } = boxFrom(from, rest);
            context.addShape(context.newPath().rect(x, y, w, h).path, colorOr(rest[4]), numberOr(line, 0));
        },

        /** `(o, line, x, y, radius, clockwise, colour, start, end)` draws an arc, in degrees from 3 o'clock. */
        drawround: (from: From, line: number, ...rest: Loose[]): void => {
            const { x, y, w: radius, h: clockwise } = boxFrom(from, rest);
            const start = numberOr(rest[5], 0) * RADIANS_PER_DEGREE;
            const end = numberOr(rest[6], 360) * RADIANS_PER_DEGREE;
            const outline = context.newPath().arc(x, y, radius, start, end, clockwise === 0);
            context.addShape(outline.close().path, colorOr(rest[4]), numberOr(line, 0));
        },

        /** `(o, x1, y1, x2, y2, width, colour)` */
        drawlines: (from: From, ...rest: Loose[]): void => {
            const start = pointFrom(from, rest[0], rest[1]);
            const end = pointFrom(from, rest[2], rest[3]);
            const line = context.newPath().moveTo(start.x, start.y).lineTo(end.x, end.y);
            context.addShape(line.path, colorOr(rest[5]), numberOr(rest[4], 1) || 1);
        },

        ifast_getdc: (): Context => context,

        get_rec: (textId: number): string => game.texts.get(textId)?.text ?? '',

        /** Changes an entry of the text table, and every object that shows it. */
        set_rec: (textId: number, text: string | number): void => {
            if (game.texts.get(textId)?.text === textOf(text)) return;
            game.texts.written[textId] = { text: textOf(text) };
            for (const actor of game.actors()) if (actor.textId === numberOr(textId, 0)) game.texts.relabel(actor);
        },
    };
}
