import type { Host } from '@bite/host';
import type { Index } from './open-index.ts';

/** The index of each host that has used it. The taps can look here without loading any of its code. */
export const opened = new WeakMap<Host, Index>();
