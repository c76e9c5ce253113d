// A stand-in for the module `cc`, with what the runtime uses of it and no drawing.

export * from './assets.ts';
export * from './components.ts';
export * from './systems.ts';
export * from './tree.ts';
