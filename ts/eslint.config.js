import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(globalIgnores(['**/*.js', '**/*.cjs']), {
    files: ['**/*.ts'],
    extends: [js.configs.recommended, typescript.configs.strictTypeChecked],
    // Each file is read with the nearest tsconfig.json above it.
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
        'no-restricted-properties': [
            'error',
            ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
                property,
                message: 'Texts stay text.',
            })),
        ],
        '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
        '@typescript-eslint/no-floating-promises': [
            'error',
            {
                allowForKnownSafeCalls: [
                    { from: 'package', package: 'node:test', name: ['test', 'describe', 'it', 'suite'] },
                ],
            },
        ],
        '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
        '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
});
