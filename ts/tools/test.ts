// `test [PATH...]`: runs each *.test.ts. Node 20 takes no patterns, and Windows' shell expands none.

import { chosenPaths, findFiles, runNode } from './workspace.ts';

const files = chosenPaths().flatMap((path) => findFiles(path, /\.test\.ts$/));
if (files.length === 0) throw new Error('There is no *.test.ts there.');
runNode('--import', 'tsx', '--test', '--test-reporter', 'spec', '--test-concurrency', '1', ...files);
