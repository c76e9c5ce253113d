import type { BuildPlugin } from '@cocos/creator-types/editor/packages/builder/@types/public';

export const configs: BuildPlugin.Configs = { '*': { hooks: './hooks.js' } };
