import { localZone, type ReadContext, z } from '@bite/host';
import { DAY_MS, formatDay, formatTime, startOf } from '@bite/kit/dates';
import { bareHandle } from '@bite/kit/people';
import { type Mail, searchEvents, searchMail } from './apps.ts';
import type { Brief } from './brief.ts';
import { estimateTokens, share, shortened } from './budget.ts';
import { type App, consult } from './consult.ts';
import { chatRow, reminderRow } from './shapes.ts';

/** Of 2,000, the rest being for the host's labels and the names of the lists. */
const MOST_TOKENS = 1900;
const MOST_CHARACTERS = 80;
const MOST_COVERAGE_CHARACTERS = 300;
const MOST_UNREAD = 100;
const MACHINE_SENDER = /\b(?:no[-_.]?reply|do[-_.]?not[-_.]?reply|mailer-daemon|postmaster|notifications?)\b[^@\s]*@/i;

type Reminder = z.output<typeof reminderRow>;

const reminderPage = z.object({
  reminders: z.array(reminderRow.extend({ overdue: z.boolean().optional() })),
  next_cursor: z.string().optional(),
});

async function readReminders(app: App, day: string, today: string): Promise<{ due: Reminder[]; overdue: Reminder[] }> {
  const days = Math.max(0, (Date.parse(day) - Date.parse(today)) / DAY_MS);
  const found = { due: [] as Reminder[], overdue: [] as Reminder[] };
  let cursor: string | undefined;
  do {
    const page = await app.call(
      'reminders_search',
      { completed: false, due_within_days: days, limit: 500, cursor },
      reminderPage,
    );
    for (const { overdue, ...reminder } of page.reminders) {
      if (overdue) found.overdue.push(reminder);
      else if (reminder.due && formatDay(startOf(reminder.due)) === day) found.due.push(reminder);
    }
    cursor = page.next_cursor;
  } while (cursor);
  // What slipped yesterday matters more than what slipped last year.
  found.overdue.reverse();
  return found;
}

/** People in Contacts come first, so that they are the last to be cut. */
async function readMail(app: App, context: ReadContext): Promise<Brief['unread_mail']> {
  const input = { mailbox: 'inbox', unread: true, newsletter: false, limit: MOST_UNREAD };
  const { messages, truncated } = await searchMail(app, input);
  if (truncated) app.qualify({ missing: 'Only the newest unread mail was looked at.' });
  const senders = messages.map(({ from = '' }) => bareHandle(from));
  const names = await context.host.hooks.nameHandles.promise(senders, context);
  const isKnown = ({ from = '' }: Mail): boolean => names?.has(bareHandle(from)) ?? false;
  const strangers = messages.filter((mail) => !isKnown(mail) && !MACHINE_SENDER.test(mail.from ?? ''));
  return [...messages.filter(isKnown), ...strangers].map(({ id, from, subject, date }) => ({
    id,
    from,
    subject,
    date,
  }));
}

async function readChats(app: App): Promise<Brief['unread_chats']> {
  const input = { unread: true, limit: MOST_UNREAD };
  return (await app.call('messages_chats_recent', input, z.object({ chats: z.array(chatRow) }))).chats;
}

/** Cuts the lists so that the whole brief stays within its tokens. */
function fit(frame: Omit<Brief, 'truncated'>, lists: Record<string, unknown[] | undefined>): Brief {
  const read = Object.entries(lists).flatMap(([name, rows]) =>
    rows ? { name, rows: shortened(rows, MOST_CHARACTERS) } : [],
  );
  const counts = share(
    read.map(({ rows }) => rows),
    MOST_TOKENS - estimateTokens(frame),
  );
  const cut = read.map(({ name, rows }, at) => ({
    name,
    rows: rows.slice(0, counts[at]),
    lacks: rows.length - (counts[at] ?? 0),
  }));
  const lacking = cut.filter(({ lacks }) => lacks > 0);
  return {
    ...frame,
    ...Object.fromEntries(cut.map(({ name, rows }) => [name, rows])),
    truncated: lacking.length > 0,
    ...(lacking.length > 0 && { left_out: Object.fromEntries(lacking.map(({ name, lacks }) => [name, lacks])) }),
  };
}

export async function gatherDay(date: string | undefined, context: ReadContext): Promise<Brief> {
  const now = Date.now();
  const day = formatDay(date === undefined ? now : startOf(date));
  const apps = await Promise.all([
    consult('calendar', context, (app) => searchEvents(app, { from: day, to: day })),
    consult('reminders', context, (app) => readReminders(app, day, formatDay(now))),
    consult('mail', context, (app) => readMail(app, context)),
    consult('messages', context, readChats),
  ]);
  const [calendar, reminders, mail, messages] = apps;
  const coverage = shortened(
    apps.map((app) => app.coverage),
    MOST_COVERAGE_CHARACTERS,
  );
  return fit(
    { date: day, now: formatTime(now), time_zone: localZone(), coverage },
    { events: calendar.found, ...reminders.found, unread_mail: mail.found, unread_chats: messages.found },
  );
}
