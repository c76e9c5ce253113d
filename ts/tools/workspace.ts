// What the workspace's scripts share.

import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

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

/** The one version of the crate, the packages and the extension. */
export function crateVersion(): string {
    const version = /^version = "(.+)"/m.exec(readFileSync(join(workspace, '../Cargo.toml'), 'utf8'))?.[1];
    if (version === undefined) throw new Error('Cargo.toml has no version.');
    return version;
}

/** Makes the folders above it. */
export function writeFile(path: string, content: string | Uint8Array, mode = 0o644): void {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode });
}

/** Runs the npm that runs this script. On Windows, `npm` itself would need a shell. */
export function npm(cwd: string, ...args: string[]): string {
    const script = process.env.npm_execpath;
    if (script === undefined) throw new Error('Start this through `npm run` or `npm test`.');
    // These name the workspace, and would win over `cwd`.
    const env = { ...process.env, npm_config_prefix: undefined, npm_config_local_prefix: undefined };
    return execFileSync(process.execPath, [script, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}
