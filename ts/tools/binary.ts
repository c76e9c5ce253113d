import { resolve } from 'node:path';
import { workspace } from './workspace.ts';

const name = process.platform === 'win32' ? 'gameabc2cocos.exe' : 'gameabc2cocos';

/** The binary that tests drive: `$GAMEABC2COCOS`, or else what `cargo build` made. */
export const binary =
    process.env.GAMEABC2COCOS ?? resolve(workspace, '..', process.env.CARGO_TARGET_DIR ?? 'target', 'debug', name);
