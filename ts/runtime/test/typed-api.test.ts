// What docs/porting.md promises of the typed API, in a game without scripts.

/* eslint-disable @typescript-eslint/no-unsafe-assignment, @typescript-eslint/no-unsafe-call,
   @typescript-eslint/no-unsafe-member-access, @typescript-eslint/no-unsafe-return,
   @typescript-eslint/no-unsafe-argument -- the runtime is loaded at run time */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as cc from '../play/cc/index.ts';
import { Player } from '../play/player.ts';
import { drawnOf, plain, type Untyped, Work } from './support.ts';

const work = new Work('[[rule]]\nobject = 11\nas = "progress"\nprogress = 0.7\n[[rule]]\nimage = 11\nas = "animation"');

test('an object and its node agree at once, in both directions', async () => {
    const { player, api } = await work.play();
    const close = api.getObject(api.Objects['关闭按钮_150']);
    Object.assign(close, { x: 100, width: 60, scale: 50, rotation: 30, alpha: 300, visible: false });
    const { position, scale, angle, active } = close.node;
    assert.deepEqual([position.x, scale.y, angle, active, close.alpha], [-510, 0.5, -30, false, 255]);
    close.node.setPosition(0, 0);
    close.node.active = true;
    assert.deepEqual([close.x, close.y, close.visible, api.get_self(150, 18)], [610, 336, true, 610]);
    api.set_self(150, 19, 4, 1);
    assert.equal(close.node.position.y, -4);
    close.node.parent.setPosition(10, 0);
    assert.equal(close.x, 620);

    api.getObject(102).moveBy(5, 0);
    assert.deepEqual([api.getObject(104).x, drawnOf(player, 104)[0].quad?.[0]], [48, 137]);
    api.getObject(142).alpha = 51;
    assert.equal(drawnOf(player, 142)[0].alpha, 0.2);
    assert.throws(() => api.getObject(999), /object 999 is not in the scene/);
});

test('images, frames, digits and bars follow', async () => {
    const { player, api } = await work.play();
    Object.assign(api.getObject(146), { image: 5, frame: 56 });
    api.getObject(148).image = 8;
    Object.assign(api.getObject(55), { text: '307', width: 60 });
    Object.assign(api.getObject(61), { image: 5, text: '12' });
    api.getObject(11).width = 200;
    api.getObject(103).frame = 3;
    assert.deepEqual(drawnOf(player, 146)[0].cell, [100, 0, 100, 138]);
    assert.deepEqual(
        [drawnOf(player, 148)[0].image, drawnOf(player, 148)[0].slice],
        ['00008.png', drawnOf(player, 70)[0].slice],
    );
    assert.deepEqual(
        drawnOf(player, 55).map(({ quad }) => quad?.[0]),
        [241, 261, 281],
    );
    assert.deepEqual(
        drawnOf(player, 61).map(({ cell }) => cell),
        [
            [100, 0, 100, 138],
            [200, 0, 100, 138],
        ],
    );
    assert.deepEqual([drawnOf(player, 11)[0].quad?.slice(0, 3), api.getObject(11).progress], [[440, 596, 640], 0.7]);
    assert.equal(api.getObject(103).node.getComponent(cc.Animation).playOnLoad, false);
});

test('a text too long for one texture is drawn by letter, or smaller and scaled up', async () => {
    const { api } = await work.play();
    const heading = api.getObject(142);
    const label = heading.node.children[0].getComponent(cc.Label);
    const lengths = [10, 500, 2000, 10].map((length) => {
        heading.text = '告'.repeat(length);
        return [label.cacheMode, label.fontSize, Math.round(label.node.scale.y)];
    });
    assert.deepEqual(
        lengths.map(([mode, size]) => [mode, size]),
        [
            [0, 24],
            [2, 24],
            [0, 1],
            [0, 24],
        ],
    );
    assert(lengths[2][2] > 20);
});

test('touches reach handlers at once, and count where an object is drawn', async () => {
    const { player, api } = await work.play();
    const seen: string[] = [];
    const owner = { isValid: true };
    for (const kind of ['mousedown', 'mousemove', 'mouseup', 'click']) {
        api.on(kind, (event: Untyped) => seen.push(`${kind} ${event.object?.id} ${event.over?.id} ${event.dx}`), owner);
    }
    api.gameabc_face.mouseup_150 = (...values: number[]): number => seen.push(values.slice(0, 5).join());
    api.getObject(150).scale = 300;
    await player.play([{ down: [800, 100] }, { move: [805, 100] }, { up: [805, 100] }]);
    assert.deepEqual(seen.splice(0), [
        'mousedown 150 undefined 0',
        'mousemove 150 undefined 5',
        'mouseup 150 150 0',
        '150,150,800.5,100.5,150',
        'click 150 undefined undefined',
    ]);
    api.getObject(150).clickable = false;
    await player.play([{ click: [920, 100] }]);
    assert.deepEqual(seen.splice(0), ['mousedown undefined undefined 0', 'mouseup undefined undefined 0']);
    owner.isValid = false;
    await player.play([{ click: [920, 100] }]);
    assert.deepEqual(seen, []);
});

test('gamestart reaches a late handler, and timers run while hidden', async () => {
    const { player, api } = await work.play();
    const seen: unknown[] = [];
    api.on('gamestart', () => seen.push('start'));
    api.onObject(108, 'timer', ({ times, elapsed }: Untyped) => seen.push([times, elapsed]));
    api.getObject(108).timer = 60;
    await player.wait(3);
    await player.wait(1, 130);
    assert.deepEqual(seen, ['start', [1, 64], [2, 130]]);
});

test('groups, layers, texts and sounds', async () => {
    const { player, api } = await work.play();
    const group = api.getGroup(95);
    group.nodes[0].name = 'renamed';
    assert.deepEqual([group.objects.length, group.nodes.length, api.findGroup(7)], [9, 2, undefined]);
    group.visible = false;
    assert.deepEqual(
        plain(
            api
                .getLayer(8)
                .objects.filter((each: Untyped) => each.visible)
                .map((each: Untyped) => each.id),
        ),
        [145],
    );
    api.getLayer(1).visible = false;
    assert.equal(api.getLayer(1).node.active, false);

    api.setTranslation({ 1: { text: 'Play fair' } });
    assert.deepEqual([api.getObject(12).text, api.getText(2)], ['Play fair', '请选择场次']);
    api.getObject(147).text = 'own';
    api.setTranslation({});
    assert.deepEqual([api.getObject(12).text.length, api.getObject(147).text], [28, 'own']);
    api.playSound(1, true);
    api.stopSound('00001.WAV');
    assert.deepEqual(
        player.snapshot().log.map((entry) => entry.slice(1).join()),
        ['sound,00001.wav,loop', 'sound,00001.wav,stop'],
    );
});

test('lookups work from onLoad, for a layer added late, and for an instantiated node', async () => {
    const player = await Player.load(work.build().cocos);
    const api: Untyped = player.module('runtime/gameabc.ts');
    const asset = player.project.scene(work.cocos, 'Main');
    const [canvas] = asset.scene.children;
    const notice = canvas.children[canvas.children.length - 1];
    notice.parent = null;
    let early: unknown;
    class Early extends cc.Component {
        onLoad(): void {
            early = [api.getObject(104).x, api.getObject(108).visible, api.findObject(150)];
        }
    }
    canvas.addComponent(Early);
    cc.director.runSceneImmediate(asset);
    assert.deepEqual(early, [48, false, undefined]);
    canvas.addChild(notice);
    const original = api.getObject(150);

    const node = cc.instantiate(original.node);
    notice.addChild(node);
    const copy = node.getComponent<Untyped>(player.module('GameabcObject.ts').GameabcObject as Untyped).legacy;
    copy.x = 5;
    assert.deepEqual([copy.id, copy.x, api.getObject(150).x], [150, 5, 842]);
    original.node.destroy();
    await player.wait(2);
    assert.equal(api.getObject(150), copy);
    assert.deepEqual(player.snapshot().log, []);
});
