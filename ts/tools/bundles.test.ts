import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { bundles } from './bundles.ts';
import { workspace } from './workspace.ts';

test('the committed bundles are what their sources give', () => {
    const stale = bundles().filter(([path, text]) => readFileSync(join(workspace, path), 'utf8') !== text);
    assert.deepEqual(
        stale.map(([path]) => path),
        [],
        'run `npm --prefix ts run bundle`',
    );
});
