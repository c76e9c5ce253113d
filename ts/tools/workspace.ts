// What the workspace's scripts share.

import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';

export const workspace = resolve(import.meta.dirname, '..');

/** Where the user typed the command. npm itself runs a script in the workspace. */
export const callersFolder = process.env.INIT_CWD ?? process.cwd();

/** The files and folders named on the command line, relative to the workspace, or else all of it. */
export function chosenPaths(): string[] {
    const named = process.argv.slice(2);
    return named.length > 0 ? named.map((path) => resolve(workspace, path)) : [workspace];
}

/** The files at or below `path` whose names match. */
export function findFiles(path: string, name: RegExp): string[] {
    if (name.test(basename(path))) return [path];
    return readdirSync(path, { withFileTypes: true })
        .filter((entry) => (entry.isDirectory() ? entry.name !== 'node_modules' : name.test(entry.name)))
        .flatMap((entry) => findFiles(join(path, entry.name), name));
}

/** Runs Node in the workspace. If it fails, so will this script, once it has done the rest. */
export function runNode(...args: string[]): void {
    const { status } = spawnSync(process.execPath, args, { cwd: workspace, stdio: 'inherit' });
    if (status !== 0) process.exitCode = 1;
}
