import { BiteError, type Host, type Undo, writeTool, z } from '@bite/host';
import { Journal } from '../store.ts';

const cannotUndo = (summary: string, why: string): BiteError =>
  new BiteError('not_undoable', `"${summary}" cannot be undone. ${why}`, {
    fix: 'To undo another change, pass its id from activity.',
  });

function undoOf(host: Host, name: string): Undo {
  const tool = host.findTool(name)?.tool;
  if (tool && tool.effect !== 'read' && tool.undo) return tool.undo;
  throw new BiteError('not_undoable', `${name}, which made that change, is not available.`);
}

export const undo = writeTool({
  name: 'undo',
  description: 'Reverse the last change, or one from activity. The preview says what cannot come back.',
  effect: 'destroy',
  changes: 'apple',
  maySend: true,
  core: true,
  untrusted: true,
  checkWith: 'activity',
  input: z.object({ id: z.string().regex(/^\d+$/, 'expected an id from activity').optional() }),
  output: z.looseObject({ undone: z.string(), summary: z.string(), not_restored: z.array(z.string()).optional() }),
  cli: { args: ['id'], examples: ['', '12 --yes'] },

  async plan({ id }, context) {
    const entry = Journal.of(context.host).find(id === undefined ? undefined : Number(id));
    if (!entry)
      throw new BiteError(
        'not_found',
        id === undefined ? 'There is nothing to undo.' : `The activity has no change ${id}.`,
      );
    if (entry.undone) throw cannotUndo(entry.summary, 'It was undone already.');
    if (entry.state === 'failed') throw cannotUndo(entry.summary, 'It did not happen.');
    if (entry.state === 'unknown') throw cannotUndo(entry.summary, 'Whether it happened is unknown.');
    if (!entry.done) throw cannotUndo(entry.summary, entry.irreversible ?? '');

    const {
      data,
      summary,
      losses = [],
      outgoing,
    } = await undoOf(context.host, entry.tool).plan(entry.done, context.as(entry.app));
    const lost = losses.length > 0 ? [...losses] : undefined;
    return {
      data: { id: entry.id, app: entry.app, tool: entry.tool, back: data, summary, lost },
      summary: `Undo: ${entry.summary}`,
      preview: { would_undo: entry.summary, id: String(entry.id), summary, cannot_restore: lost },
      app: entry.app,
      places: entry.places,
      outgoing,
    };
  },

  async commit({ id, app, tool, back, summary, lost }, context) {
    const journal = Journal.of(context.host);
    const reversal = undoOf(context.host, tool);
    const owner = context.as(app);
    // Planned again only for its check: the item may have changed since the preview.
    const done = journal.find(id)?.done;
    if (done) await reversal.plan(done, owner.readOnly());
    if (!journal.setUndone(id, true))
      throw new BiteError('conflict', 'That change was undone or cleared in the meantime.');
    try {
      const facts = (await reversal.commit(back, owner)) ?? {};
      return { ...facts, undone: String(id), summary, not_restored: lost };
    } catch (error) {
      journal.setUndone(id, false);
      throw error;
    }
  },
});
