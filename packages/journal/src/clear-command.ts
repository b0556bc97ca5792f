import { defineCommand, z } from '@bite/host';
import { Journal } from './store.ts';

/** A command and no tool, so that an agent cannot cover its tracks. */
export const clearActivity = defineCommand({
  description: 'Clear the record of what bite changed. Nothing in it can be undone afterwards.',
  input: z.object({ confirm: z.boolean().default(false) }),
  cli: { verb: 'activity clear', examples: ['', '--yes'] },
  run({ confirm }, { host }) {
    const journal = Journal.of(host);
    return confirm ? { cleared: journal.clear() } : { would_clear: journal.count(), confirm_required: true };
  },
});
