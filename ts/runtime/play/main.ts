// `play COCOS_PROJECT SCENARIO.json [GAME_FOLDER]`: plays a scenario, and prints its trace.

import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Player, type Scenario, type Snapshot } from './player.ts';

// Dates in a trace must not depend on where it was made.
process.env.TZ = 'UTC';

function formatted({ name, frame, log, draw }: Snapshot): string {
    const list = (entries: unknown[]): string =>
        `[${entries.map((entry) => `\n  ${JSON.stringify(entry)}`).join(',')}]`;
    return `{"name":${JSON.stringify(name)},"frame":${frame},\n "log":${list(log)},\n "draw":${list(draw)}}`;
}

async function play(root: string, scenarioFile: string, gameFolder?: string): Promise<void> {
    const scenario = JSON.parse(readFileSync(scenarioFile, 'utf8')) as Scenario;
    if (!Array.isArray(scenario.steps)) throw new Error(`${scenarioFile} has no list of steps`);
    const player = await Player.load(root, scenario, dirname(scenarioFile));
    await player.start('Main', gameFolder);
    const screen = [player.game.screenWidth, player.game.screenHeight];
    await player.play(scenario.steps);
    if (player.browser.log.length > 0) await player.play([{ snapshot: 'end' }]);

    const errors = player.snapshots.flatMap(({ log }) => log.filter(([, what]) => what === 'error'));
    const complaints = errors.map(([, , text, place]) => `the game threw at ${String(place)}: ${String(text)}`);
    for (const complaint of new Set([...player.browser.warnings, ...complaints])) console.error(complaint);
    console.log(`{"screen":${JSON.stringify(screen)},"snapshots":[\n${player.snapshots.map(formatted).join(',\n')}]}`);
}

const given = process.argv.slice(2);
if (given.length < 2 || given.length > 3) {
    console.error('usage: play COCOS_PROJECT SCENARIO.json [GAME_FOLDER]');
    process.exitCode = 2;
} else {
    await play(given[0], given[1], given.at(2)).catch((error: unknown) => {
        console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
        process.exitCode = 1;
    });
}
