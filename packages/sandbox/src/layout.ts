import { join } from 'node:path';

/** Beneath the sandbox's state folder: all that the made-up Mac keeps outside its Library. */
export const macDir = (stateDir: string): string => join(stateDir, 'mac');

export const appDir = (stateDir: string, app: string): string => join(macDir(stateDir), 'apps', app);

export const seedRecord = (stateDir: string): string => join(macDir(stateDir), 'seeded.json');
