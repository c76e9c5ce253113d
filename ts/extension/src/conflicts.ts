// Asks about each conflict in turn.

import type { Dispute } from '../../types/rust.ts';
import { run } from './command.ts';
import type { Session } from './session.ts';
import { log, say } from './words.ts';

const WITH_SOURCE = {
    values: 'values',
    sides: [
        { label: 'takeSource', take: 'source' },
        { label: 'keepEditor', take: 'editor' },
    ],
} as const;
const IN_GIT = {
    values: 'gitValues',
    sides: [
        { label: 'takeTheirs', take: 'theirs' },
        { label: 'keepOurs', take: 'ours' },
    ],
} as const;
// The buttons that follow the two sides.
const SKIP = 2;
const CLOSE = 3;

export async function settleConflicts(session: Session): Promise<void> {
    const { isOk, lines } = await run('resolve');
    await session.absorb(lines.filter((line) => line.type === 'diagnostic'));
    const conflicts = lines.filter((line) => line.type === 'conflict');
    if (conflicts.length === 0) await Editor.Dialog.info(say(isOk ? 'noConflicts' : 'unknownConflicts'));
    for (const conflict of conflicts) log('warn', `${conflict.id} ${placeOf(conflict)}`);

    for (const [at, conflict] of conflicts.entries()) {
        const { base, source, editor } = conflict;
        const { values, sides } = conflict.kind === 'git' ? IN_GIT : WITH_SOURCE;
        const { response } = await Editor.Dialog.warn(placeOf(conflict), {
            title: say('conflict', { number: at + 1, count: conflicts.length }),
            detail: say(values, { base, source, editor }),
            buttons: [...sides.map(({ label }) => say(label)), say('skip'), say('close')],
            default: SKIP,
            cancel: CLOSE,
        });
        if (response === CLOSE) return;
        const side = sides[response];
        if (side) await session.absorb((await run('resolve', conflict.id, '--take', side.take)).lines);
    }
}

function placeOf({ file, node, property }: Dispute): string {
    return node === '' ? file : `${file}: "${node}" ${property}`;
}
