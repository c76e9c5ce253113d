// The `gameabc2cocos` command of the npm package: runs this platform's binary in its stead.

import { spawn } from 'node:child_process';
import { fstatSync } from 'node:fs';
import { constants } from 'node:os';

import { binaryInPackage, packageName, thisPlatform } from './platform.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function fail(message: string): never {
    console.error(`error: ${message}`);
    process.exit(2);
}

function findBinary(): string {
    try {
        return require.resolve(binaryInPackage());
    } catch {
        const name = packageName(thisPlatform);
        return fail(
            `the package ${name}, which holds the binary, is not installed; install it, and do not omit optional packages`,
        );
    }
}

function isPipe(descriptor: number): boolean {
    try {
        return fstatSync(descriptor).isFIFO();
    } catch {
        return false;
    }
}

/** Node hands a child only the descriptors that it is told to, and make before 4.4 shares its jobserver as two. */
function descriptors(): (number | 'ignore')[] {
    const named = [...(process.env.MAKEFLAGS ?? '').matchAll(/--jobserver-(?:auth|fds)=(\d+),(\d+)/g)].pop();
    const jobserver = named?.slice(1).map(Number) ?? [];
    // For a recipe without `+`, make names them but closes them, and Node's event loop takes the first number.
    const shared = [0, 1, 2, ...(jobserver.every(isPipe) ? jobserver : [])];
    return Array.from({ length: Math.max(...shared) + 1 }, (_, at) => (shared.includes(at) ? at : 'ignore'));
}

// So that the commands which it prints can be pasted.
const command = process.env.npm_command === undefined ? 'gameabc2cocos' : 'npx gameabc2cocos';
const binary = findBinary();
const child = spawn(binary, process.argv.slice(2), {
    stdio: descriptors(),
    env: { ...process.env, GAMEABC2COCOS_COMMAND: command },
});

for (const signal of SIGNALS) {
    process.on(signal, () => {
        // On Windows the console tells the child itself, and `kill` would give it no time to finish.
        if (process.platform !== 'win32') child.kill(signal);
    });
}
child.on('error', (error) => fail(`cannot start ${binary}: ${error.message}`));
child.on('exit', (code, signal) => {
    if (signal === null) process.exit(code);
    // A shell or make stops its own work only if its child died of the signal.
    process.exitCode = 128 + constants.signals[signal];
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
});
