// A copy of the demo for one test to work on.

import assert from 'node:assert/strict';
import { type SpawnSyncReturns, execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import { setTimeout } from 'node:timers/promises';

import { binary } from './binary.ts';
import { workspace, writeFile } from './workspace.ts';

export const OBJECTS = 'game/output/gameabc_Object.json';
export const NOTICE = 'cocos/assets/gameabc/prefabs/Layer00008_Notice_Layer.prefab';
const DEADLINE_MILLISECONDS = 60_000;

/** `game/`, without its saves so that editing the export is no drift, and settings that build it into `cocos/`. */
export class Scratch {
    readonly folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'gameabc2cocos 游戏-')));
    /** What must end before the folder is removed. The last is ended first. */
    readonly cleanUps: (() => unknown)[] = [];

    constructor(context: TestContext) {
        cpSync(join(workspace, '../examples/demo'), this.path('game'), { recursive: true });
        rmSync(this.path('game/save'), { recursive: true });
        this.write('build-config.toml', 'source = "game"\nout = "cocos"\n');
        context.after(async () => {
            for (const cleanUp of this.cleanUps.reverse()) await cleanUp();
            rmSync(this.folder, { recursive: true, maxRetries: 5 });
        });
    }

    path(path: string): string {
        return join(this.folder, path);
    }

    read(path: string): string {
        return readFileSync(this.path(path), 'utf8');
    }

    /** In one step, so that a watcher never sees half of it. */
    write(path: string, text: string, mode?: number): void {
        writeFile(this.path('draft'), text, mode);
        renameSync(this.path('draft'), this.path(path));
    }

    replace(path: string, old: string, fresh: string): void {
        const text = this.read(path);
        assert.ok(text.includes(old), `${path} has no ${old}`);
        this.write(path, text.replace(old, fresh));
    }

    /** Gives the object these fields in the export. */
    set(id: number, fields: Record<string, unknown>): void {
        const data = JSON.parse(this.read(OBJECTS)) as { ObjectList: { Property?: { ObjectID?: number } }[] };
        const object = data.ObjectList.find(({ Property }) => Property?.ObjectID === id)?.Property;
        assert.ok(object, `there is no object ${id}`);
        Object.assign(object, fields);
        this.write(OBJECTS, JSON.stringify(data, null, 1));
    }

    /** Has both sides change the width of object 140, in a project that is built. */
    makeConflict(): void {
        this.replace(NOTICE, '"width": 480', '"width": 500');
        this.set(140, { Width: 490 });
    }

    git(...args: string[]): SpawnSyncReturns<string> {
        const who = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
        return spawnSync('git', [...who, ...args], { cwd: this.folder, encoding: 'utf8' });
    }

    /** Commits a built project, then one edit of the notice on each of two branches. Gives the exit code of merging them. */
    mergeBranches(ours: [old: string, fresh: string], theirs: [old: string, fresh: string]): number | null {
        this.write('.gitignore', 'node_modules\n');
        this.git('add', '--all');
        this.git('commit', '--message', 'Build');
        this.git('switch', '--create', 'theirs');
        this.replace(NOTICE, ...theirs);
        this.git('commit', '--all', '--message', 'Theirs');
        this.git('switch', '-');
        this.replace(NOTICE, ...ours);
        this.git('commit', '--all', '--message', 'Ours');
        return this.git('merge', '--no-edit', 'theirs').status;
    }

    /** The command must succeed. */
    run(...args: string[]): string {
        return execFileSync(binary, args, { cwd: this.folder, encoding: 'utf8', stdio: 'pipe' });
    }
}

export async function until(what: string, isSo: () => boolean | Promise<boolean>): Promise<void> {
    const deadline = Date.now() + DEADLINE_MILLISECONDS;
    while (!(await isSo())) {
        assert.ok(Date.now() < deadline, `gave up waiting until ${what}`);
        await setTimeout(20);
    }
}
