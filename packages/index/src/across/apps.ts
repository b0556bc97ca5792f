// Calls that both tools make, each with what its answer says about how fresh it is.
import { BiteError, type Fields, z } from '@bite/host';
import type { App } from './consult.ts';
import { eventRow, mailRow } from './shapes.ts';

const text = z.string().optional();
const MOST_EVENTS = 500;

const mailPage = z.object({
  messages: z.array(mailRow.extend({ to: z.array(z.string()).optional() })).optional(),
  source: text,
  truncated: z.boolean().optional(),
  stale: text,
  note: text,
});
export type Mail = NonNullable<z.output<typeof mailPage>['messages']>[number];

export async function searchMail(app: App, input: Fields): Promise<{ messages: Mail[]; truncated: boolean }> {
  let page = await app.call('mail_messages_search', input, mailPage);
  // A crawl defers it, perhaps for hours. The caller cannot pass `force_live`, and its patience bounds the wait.
  if (!page.messages) page = await app.call('mail_messages_search', { ...input, force_live: true }, mailPage);
  const { messages, source, truncated = false, stale, note } = page;
  if (!messages) throw new BiteError('app_unavailable', 'Mail is busy being indexed.');
  if (stale) app.qualify({ state: 'stale', missing: stale });
  else if (source === 'index') app.qualify({ state: 'crawled', missing: note });
  else if (note) app.qualify({ missing: note });
  return { messages, truncated };
}

const eventPage = z.object({ events: z.array(eventRow) });
const calendarList = z.object({ calendars: z.array(z.object({ id: z.string() })) });

/** In every calendar, also where `default_calendar` narrows a search that names none. */
export async function searchEvents(app: App, input: Fields): Promise<z.output<typeof eventRow>[]> {
  const { calendars } = await app.call('calendar_list_calendars', {}, calendarList);
  const everywhere = { ...input, calendar_ids: calendars.map(({ id }) => id), limit: MOST_EVENTS };
  return (await app.call('calendar_events_search', everywhere, eventPage)).events;
}
