import type { Flags, ReadContext, Source } from '@bite/host';
import type { Shelves } from '@bite/kit/eventkit/places';
import { reconcileAll } from '@bite/kit/reconcile';
import { listReminders, remindersRevision } from './methods.ts';
import { lists } from './places.ts';
import { lookUp } from './reminder.ts';

const load = (context: ReadContext): Promise<Shelves> => lists.load(context, { prompt: false });

export const source: Source = {
  openWith: 'reminders_search',
  async access(context) {
    await context.call(remindersRevision, {});
    return { route: 'eventkit', live: true };
  },
  revision: async (context) => (await context.call(remindersRevision, {})).revision,
  async *crawl(request, context) {
    const [shelves, { momentOf }] = await Promise.all([load(context), import('./due.ts')]);
    const { reminders } = await context.call(listReminders, { calendar_ids: shelves.ids });
    const entities = reminders
      .sort((a, b) => (b.modified ?? 0) - (a.modified ?? 0))
      .map((reminder) => ({
        id: reminder.id,
        account: shelves.named(reminder.calendar_id).parent.id,
        containers: [reminder.calendar_id],
        title: reminder.title,
        body: [reminder.notes, reminder.url].filter(Boolean).join('\n'),
        people: [],
        date: momentOf(reminder.due) ?? reminder.created,
        updated: reminder.modified,
        completed: reminder.completed,
      }));
    yield* reconcileAll(entities, await request.known());
  },
  async verify(ids, context) {
    const shelves = await load(context);
    const reminders = await Promise.all(ids.map((id) => lookUp(context, shelves, id)));
    return new Map<string, Flags>(reminders.flatMap((one) => (one ? [[one.id, { completed: one.completed }]] : [])));
  },
};
