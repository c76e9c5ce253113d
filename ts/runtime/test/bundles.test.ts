// Loading at first use, the Boot scene, and going from game to game.

/* eslint-disable @typescript-eslint/no-unsafe-assignment, @typescript-eslint/no-unsafe-call,
   @typescript-eslint/no-unsafe-member-access -- the runtime is loaded at run time */

import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as cc from '../play/cc/index.ts';
import { Player } from '../play/player.ts';
import { DEMO, drawnOf, type Untyped, Work } from './support.ts';

const work = new Work('bundle = "local"');

test('a picture that only scripts choose loads at its first use, and draws when it arrives', async () => {
    const { player, api } = await work.play();
    const before = player.project.loaded.size;
    cc.loading.isStalled = true;
    api.set_self(146, 1, 21);
    api.playSound(1);
    api.stopSound(1);
    await player.wait(2);
    assert.deepEqual([drawnOf(player, 146), player.project.loaded.size], [[], before]);
    cc.loading.isStalled = false;
    await player.wait(1);
    assert.deepEqual(player.snapshot().log, []);
    assert.equal(drawnOf(player, 146)[0].image, '00021.png');
});

test('preload fails while the network is down, and can be tried again', async () => {
    const { player, api } = await work.play();
    cc.loading.isOffline = true;
    await Promise.all([assert.rejects(api.preload([21]) as Promise<void>, /image 21/), player.wait(1)]);
    cc.loading.isOffline = false;
    await Promise.all([api.preload([21], ['00001.wav']), player.wait(1)]);
    api.getObject(146).image = 21;
    assert.equal(drawnOf(player, 146)[0].image, '00021.png');
});

test('Boot offers to try again, and then starts the game', async () => {
    const player = await Player.load(work.build().cocos);
    cc.loading.isOffline = true;
    await player.start('Boot');
    await player.wait(2);
    assert.match(
        player.scene.descendants().flatMap((node) => node.getComponent(cc.Label) ?? [])[0].string,
        /try again/,
    );
    cc.loading.isOffline = false;
    await player.play([{ click: [5, 5] }, { wait: 6 }]);
    assert.equal(drawnOf(player, 150).length, 1);
});

test('a hundred visits to a game of another size fit the screen and leave nothing behind', async () => {
    const games = new Work();
    cpSync(DEMO, join(games.folder, 'sub'), { recursive: true });
    games.edit('sub/output/gameabc_Project.json', ({ Property }: Untyped) =>
        Object.assign(Property as object, { ScreenHeight: 800 }),
    );
    games.write('sub/index.html', '<script>setInterval(function () { set_self(146, 1, 21) }, 1)</script>');
    const sections =
        '[[game]]\nname = "lobby"\nsource = "game"\n[[game]]\nname = "sub"\nsource = "sub"\nscripts = "index.html"';
    games.write('build-config.toml', `out = "cocos"\nbundle = "local"\n${sections}`);
    const player = await Player.load(games.build().cocos);
    const typed = player.project.files.find(({ path }) => path.endsWith('games.ts'))?.path ?? '';
    assert.match(readFileSync(typed, 'utf8'), /type Game = 'gameabc-lobby' \| 'gameabc-sub';/);
    const { playGame, leaveGame }: Untyped = player.module('runtime/games.ts');
    await player.start('Boot');
    await player.wait(6);
    const { registry }: Untyped = player.module('sub/runtime/session.ts').session;
    const held = (): unknown[] => [
        [...player.project.loaded.values()].filter(({ refCount }) => refCount !== 0).length,
        ...[cc.engine.updating.size, player.browser.timers.size, cc.assetManager.bundles.length],
        ...[cc.input, cc.view].map(({ listeners }) => [...listeners.values()].flat().length),
        ...[registry.mirrors.size, registry.game.actors().length, cc.view.getDesignResolutionSize().height],
    ];
    const atFirst = held();
    await Promise.all([assert.rejects(playGame('absent') as Promise<void>, /no bundle/), player.wait(1)]);
    for (let visit = 0; visit < 100; visit++) {
        const result: unknown = playGame('gameabc-sub');
        await player.wait(8);
        assert.deepEqual([cc.view.getDesignResolutionSize().height, drawnOf(player, 146)[0].image], [800, '00021.png']);
        await Promise.all([leaveGame(visit), player.wait(5)]);
        assert.equal(await result, visit);
    }
    assert.deepEqual(held(), atFirst);
});
