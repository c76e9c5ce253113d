// Stands for the file that a build generates from the game's names.

export const Layers = {} as const;
