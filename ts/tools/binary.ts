import { resolve } from 'node:path';

import { binaryName, thisPlatform } from '../launcher/src/platform.ts';
import { workspace } from './workspace.ts';

export function builtBinary(profile: 'debug' | 'release'): string {
    return resolve(workspace, '..', process.env.CARGO_TARGET_DIR ?? 'target', profile, binaryName(thisPlatform));
}

/** The binary that tests drive: `$GAMEABC2COCOS`, or else what `cargo build` made. */
export const binary = process.env.GAMEABC2COCOS ?? builtBinary('debug');
