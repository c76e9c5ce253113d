// Asks about each conflict in turn.

import type { Dispute } from '../../types/rust.ts';
import { run } from './command.ts';
import type { Session } from './session.ts';
import { log, say } from './words.ts';

const ANSWERS = ['takeSource', 'keepEditor', 'skip', 'close'] as const;

export async function settleConflicts(session: Session): Promise<void> {
    const { isOk, lines } = await run('resolve');
    await session.absorb(lines.filter((line) => line.type === 'diagnostic'));
    const conflicts = lines.filter((line) => line.type === 'conflict');
    if (conflicts.length === 0) await Editor.Dialog.info(say(isOk ? 'noConflicts' : 'unknownConflicts'));
    for (const conflict of conflicts) log('warn', `${conflict.id} ${placeOf(conflict)}`);

    for (const [at, conflict] of conflicts.entries()) {
        const { base, source, editor } = conflict;
        const { response } = await Editor.Dialog.warn(placeOf(conflict), {
            title: say('conflict', { number: at + 1, count: conflicts.length }),
            detail: say('values', { base, source, editor }),
            buttons: ANSWERS.map((answer) => say(answer)),
            default: ANSWERS.indexOf('skip'),
            cancel: ANSWERS.indexOf('close'),
        });
        const answer = ANSWERS[response] ?? 'close';
        if (answer === 'close') return;
        if (answer === 'skip') continue;
        const settled = await run('resolve', conflict.id, '--take', answer === 'takeSource' ? 'source' : 'editor');
        await session.absorb(settled.lines);
    }
}

function placeOf({ file, node, property }: Dispute): string {
    return node === '' ? file : `${file}: "${node}" ${property}`;
}
