// `check [FOLDER...]`: tsc for each tsconfig.json, then ESLint.

import { chosenPaths, findFiles, runNode } from './workspace.ts';

const folders = chosenPaths();
for (const project of folders.flatMap((folder) => findFiles(folder, /^tsconfig\.json$/))) {
    runNode('node_modules/typescript/bin/tsc', '--project', project);
}
runNode('node_modules/eslint/bin/eslint.js', '--max-warnings', '0', ...folders);
