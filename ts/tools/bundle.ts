// `bundle`: writes the compiled JavaScript that the binary embeds.

import { join } from 'node:path';

import { bundles } from './bundles.ts';
import { workspace, writeFile } from './workspace.ts';

for (const [path, text] of bundles()) writeFile(join(workspace, path), text);
