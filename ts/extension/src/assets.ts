// Tells Creator which assets a build changed.

import { posix } from 'node:path';

import type { Line } from './command.ts';
import { log, say } from './words.ts';

/** The files that the command touched, by their paths in the project. */
export function touchedBy(line: Line): string[] {
    // Settling a git merge is no build, and has no `change` line.
    if (line.type === 'settled' && line.kind === 'git') return [line.file];
    if (line.type !== 'change' || line.action === 'backup') return [];
    return line.from === null ? [line.path] : [line.from, line.path];
}

export async function refresh(paths: string[]): Promise<void> {
    const assets = new Set(
        paths.filter((path) => path.startsWith('assets/')).map((path) => path.replace(/\.meta$/, '')),
    );
    for (const asset of assets) {
        // Refreshing a folder takes in all that it holds.
        if (!liesInAny(asset, assets)) await Editor.Message.request('asset-db', 'refresh-asset', `db://${asset}`);
    }
    const documents = paths.filter((path) => /\.(prefab|scene)$/.test(path));
    if (documents.length > 0) await reloadIfOpen(documents);
}

function liesInAny(path: string, folders: Set<string>): boolean {
    const parent = posix.dirname(path);
    return parent !== '.' && (folders.has(parent) || liesInAny(parent, folders));
}

/** Creator updates the instances of a prefab by itself, but not the file that is open. */
async function reloadIfOpen(documents: string[]): Promise<void> {
    if (!(await Editor.Message.request('scene', 'query-is-ready'))) return;
    const uuid: unknown = await Editor.Message.request('scene', 'query-current-scene');
    if (typeof uuid !== 'string' || uuid === '') return;
    const url = await Editor.Message.request('asset-db', 'query-url', uuid);
    const file = documents.find((path) => url === `db://${path}`);
    if (file === undefined) return;
    if (await Editor.Message.request('scene', 'query-dirty')) {
        log('warn', say('unsaved', { file }));
        return;
    }
    // `soft-reload` would bring back what is in memory, and opening what is open does nothing.
    if (await Editor.Message.request('scene', 'close-scene'))
        await Editor.Message.request('asset-db', 'open-asset', uuid);
}
