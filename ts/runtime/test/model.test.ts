// The model by itself, with no Cocos and no build.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drawingFunctions } from '../src/host/drawing.ts';
import { parseLiteral } from '../src/host/literal.ts';
import { objectFunctions } from '../src/host/objects.ts';
import { Lifetime, type Surroundings } from '../src/host/surroundings.ts';
import { Actor } from '../src/model/actor.ts';
import { parseColor } from '../src/model/color.ts';
import { Game } from '../src/model/game.ts';
import { Layer } from '../src/model/layers.ts';
import { type Painting } from '../src/model/paint.ts';

/** Objects 1 and 2 on layer 1, and 3 on layer 2, each 100 square at (10, 10). */
function smallGame() {
    const nothing = (): undefined => undefined;
    const paintings = new Map<unknown, Painting | undefined>();
    const stage = { search: nothing, showLayerOrder: nothing, showFit: nothing, swapDepth: nothing, download: nothing };
    const game = new Game({ ...stage, showPainting: (actor, painting) => paintings.set(actor?.id ?? 0, painting) });
    game.layers.all = [[1, 2], [3]].map((ids, index) => {
        const actors = ids.map((id) => new Actor(id, 'picture', { x: 10, y: 10, w: 100, h: 100 }));
        for (const actor of actors) game.add(actor);
        return Object.assign(new Layer(index + 1), { actors });
    });
    const calls: unknown[][] = [];
    game.events.watcher = (name, values) => calls.push([name, ...values]);
    const surroundings = { lifetime: new Lifetime() } as Surroundings;
    const frames = (count: number): void => {
        for (let frame = 0; frame < count; frame++) game.frame(game.now + 50);
    };
    const functions = { ...objectFunctions(game, surroundings), ...drawingFunctions(game, surroundings) };
    return { game, face: game.events.face, calls, paintings, frames, ...functions };
}

test('attributes combine by mode and keep their type', () => {
    const { set_self, get_self } = smallGame();
    set_self(1, 18, 2.55, 3, 0);
    set_self(1, 19, 99, undefined);
    set_self(1, 37, false);
    assert.deepEqual([get_self(1, 18), get_self(1, 19), get_self(1, 18, 4, 4), get_self(1, 37)], [25, 10, 6, false]);
    assert.deepEqual([set_self(9, 18, 1), get_self(9, 7)], [0, 0]);
});

test('an animation ends on its last value, and says so twice', () => {
    const { face, calls, frames, play_ani, get_self } = smallGame();
    face.ani_doend = (): void => undefined;
    play_ani(1, 1, 18, 0, 100, 0, 120, 0, 0, 0, 1, 0, 0);
    frames(1);
    assert.equal(get_self(1, 18), 41);
    frames(4);
    assert.equal(get_self(1, 18), 100);
    assert.deepEqual(calls, [
        ['ani_doend', 1, 18, 1, 0],
        ['ani_doend', 1, 18, 1, 1],
    ]);
});

test('hits go by the layer order, and add the parent', () => {
    const { game, set_self, set_level, set_level_up } = smallGame();
    const hit = (x: number, y: number): unknown => game.layers.hit({ x, y })?.id;
    assert.deepEqual([hit(10, 11), hit(11, 10), hit(110, 50)], [3, undefined, undefined]);
    set_level_up(1, 1);
    assert.equal(hit(50, 50), 2);
    set_self(2, 16, 3);
    assert.deepEqual([hit(15, 15), hit(115, 115)], [1, 2]);
    set_level(1, 41, 0);
    assert.equal(hit(50, 50), 3);
});

test('a timer runs while hidden, but not outside the order', () => {
    const { face, calls, frames, set_self, set_level } = smallGame();
    face.ontimer = (): void => undefined;
    for (const id of [1, 3]) set_self(id, 57, 80);
    set_self(1, 37, 0);
    set_level([1]);
    frames(5);
    assert.deepEqual(calls, [
        ['ontimer', 0, 1, 1, 100, 100],
        ['ontimer', 0, 1, 1, 100, 200],
    ]);
});

test('an exception in a handler is logged once, and the frame goes on', (context) => {
    const logged = context.mock.method(console, 'error', () => undefined);
    const { game, face, calls, frames } = smallGame();
    face.mousedown = (): void => assert.fail('on purpose');
    face.mousedown_nomove = (): void => undefined;
    game.pointer.press(0, { x: 20, y: 20 }, game.find(3), game.now);
    frames(2);
    assert.deepEqual(
        calls.map(([name]) => name),
        ['mousedown', 'mousedown_nomove', 'mousedown_nomove'],
    );
    assert.equal(logged.mock.callCount(), 1);
});

test('a tag used twice replaces the copy, and deleting its host deletes it', () => {
    const { game, get_self, ifast_addtospritefromspritecopy: addCopy, ifast_check_add } = smallGame();
    addCopy(1, 2, 0, 0, 7);
    assert.equal(addCopy(1, 2, 200, 0, 7), '1add7');
    assert.deepEqual([ifast_check_add(1, 20, 20), ifast_check_add(1, 220, 20)], [-99999999, 7]);
    game.remove(game.layers.all[0].actors[0]);
    assert.equal(get_self('1add7', 18), 0);
});

test('drawing lasts one frame, and a rounded corner stays inside its box', () => {
    const { face, paintings, frames, ifast_getdc } = smallGame();
    const context = ifast_getdc();
    face.gameenddraw = (): void => {
        context.beginPath();
        context.moveTo(0, 0);
        context.arcTo(100, 0, 100, 100, 20);
        context.fill();
    };
    frames(1);
    const mark = paintings.get(0)?.inFront[0].mark;
    assert(mark?.kind === 'shape');
    const points = mark.path[0].points.map(({ x, y }) => [Math.round(x), Math.round(y) + 0]);
    assert.deepEqual(
        [points[1], points.at(-1)],
        [
            [80, 0],
            [100, 20],
        ],
    );
    assert(points.slice(1).every(([x, y]) => x >= 80 && y <= 20));
    face.gameenddraw = undefined;
    context.fillRect(0, 0, 5, 5);
    frames(1);
    assert.equal(paintings.get(0), undefined);
});

test('literals are read without being run', () => {
    assert.deepEqual(parseLiteral(`({a: 0x10, 'b c': ['\\u4e2d"', -1.5,], /* no */ 3: "//"})`), {
        a: 16,
        'b c': ['中"', -1.5],
        3: '//',
    });
    assert.throws(() => parseLiteral('{a: alert(1)}'));
});

test('colours are read as CSS has them', () => {
    const colors = ['#08f', ' Gold', 'rgba(1, 2, 300, 0.5)', 'nonsense'].map(
        (css) => Object.values(parseColor(css)) as number[],
    );
    assert.deepEqual(colors, [
        [0, 136, 255, 255],
        [255, 215, 0, 255],
        [1, 2, 255, 128],
        [0, 0, 0, 255],
    ]);
});
