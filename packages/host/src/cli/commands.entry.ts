import type { Command } from '@oclif/core';

/** Where oclif looks for commands. They are put here before it does, since they depend on the config. */
export const commands: Record<string, Command.Class> = {};
