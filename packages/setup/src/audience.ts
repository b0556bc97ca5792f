import type { Terminal } from '@bite/host';

/** Whether to answer in sentences. A table would cut the fixes short, and a pipe gets JSON. */
export const isForPerson = (terminal: Terminal): boolean => !terminal.json && process.stdout.isTTY;
