// The extension's package.json.

import type { methods } from './main.ts';
import { NAME, type Phrase } from './words.ts';

const MENU: (keyof typeof methods & Phrase)[] = ['build', 'preview', 'conflicts'];

export function manifest(version: string): Editor.Interface.PackageJson & { package_version: 2 } {
    return {
        package_version: 2,
        name: NAME,
        version,
        description: `i18n:${NAME}.description`,
        editor: '>=3.8.0 <4.0.0',
        main: './main.js',
        contributions: {
            menu: MENU.map((item) => ({
                path: `i18n:menu.extension/${NAME}`,
                label: `i18n:${NAME}.${item}`,
                message: item,
            })),
            messages: Object.fromEntries(MENU.map((item) => [item, { methods: [item] }])),
            builder: './builder.js',
        },
    };
}
