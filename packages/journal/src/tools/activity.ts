import { dateInput, readTool, z } from '@bite/host';
import { decodeCursor, encodeCursor } from '@bite/kit/cursor';
import { formatTime, startOf } from '@bite/kit/dates';
import { Journal } from '../store.ts';

export const activity = readTool({
  name: 'activity',
  description: 'What bite changed in the last 30 days, newest first, and what can be undone.',
  core: true,
  untrusted: true,
  input: z.object({
    since: dateInput.optional(),
    limit: z.int().min(1).max(200).default(20),
    cursor: z.string().optional(),
  }),
  output: z.object({
    changes: z.array(
      z.object({
        id: z.string(),
        time: z.string(),
        client: z.string(),
        tool: z.string(),
        summary: z.string(),
        outcome: z.enum(['done', 'failed', 'unknown', 'undone']),
        error: z.string().optional(),
        undoable: z.boolean(),
      }),
    ),
    truncated: z.boolean(),
    next_cursor: z.string().optional(),
  }),
  cli: { examples: ['', '--since yesterday'], columns: ['id', 'time', 'client', 'summary', 'outcome', 'undoable'] },
  run({ since, limit, cursor }, { host }) {
    const entries = Journal.of(host).list({
      before: cursor === undefined ? undefined : decodeCursor(cursor, z.int()),
      since: since === undefined ? undefined : startOf(since),
      limit: limit + 1,
    });
    const page = entries.slice(0, limit);
    const truncated = entries.length > limit;
    return {
      changes: page.map(({ id, time, client, tool, summary, state, error, irreversible, undone }) => ({
        id: String(id),
        time: formatTime(time),
        client,
        tool,
        summary,
        outcome: undone ? ('undone' as const) : state,
        error: error ?? undefined,
        undoable: state === 'done' && !undone && !irreversible,
      })),
      truncated,
      next_cursor: truncated ? encodeCursor(page.at(-1)?.id) : undefined,
    };
  },
});
