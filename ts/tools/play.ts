// `play COCOS_PROJECT SCENARIO.json`: starts the runtime's player where the command was typed.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { callersFolder, workspace } from './workspace.ts';

process.chdir(callersFolder);
await import(pathToFileURL(join(workspace, 'runtime/play/main.ts')).href);
