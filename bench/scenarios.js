// An everyday call of each tool in the sandbox. A function makes or finds what its call needs, untimed.
import { addDays, formatDay } from '@bite/kit/dates';

const today = formatDay(Date.now());
const nextWeek = addDays(today, 7);
const FRIEND = 'jose.nunez@example.com';

let count = 0;
/** Sends and creates are never the same twice, or bite would take them for repeats. */
const unique = (text) => `${text} ${++count}`;

/** The first item that a read tool lists. */
const first = (tool, input, list) => async (call) => (await call(tool, input))[list][0];
const made = (tool, input, item) => async (call) => (await call(tool, input()))[item];
const withId =
  (find, more = () => ({})) =>
  async (call) => ({ id: (await find(call)).id, ...more() });
const confirmed = () => ({ confirm: true });

const newEvent = () => ({ title: unique('Lunch'), start: `${nextWeek}T12:00` });
const newReminder = () => ({ title: unique('Water the plants') });
const newNote = () => ({ title: unique('Idea'), body: '- one\n- **two**' });
const newContact = () => ({ first: unique('Robin'), last: 'Example' });
const event = made('calendar_event_create', newEvent, 'event');
const reminder = made('reminders_create', newReminder, 'reminder');
const note = made('notes_create', newNote, 'note');
const contact = made('contacts_create', newContact, 'contact');

const INBOX = { account: 'iCloud', mailbox: 'inbox' };
const mail = first('mail_messages_search', { account: 'Nordlicht', mailbox: 'inbox', limit: 1 }, 'messages');
const spareMail = first('mail_messages_search', { account: 'Gmail', mailbox: 'inbox', limit: 1 }, 'messages');
const OLD_MAIL = { ...INBOX, older_than_days: 7 };

/** In the order in which they run. What cannot be done again and again is timed as far as its preview. */
export const SCENARIOS = {
  search: { query: 'roof' },
  brief: {},
  person: { query: 'Priya Natarajan' },
  doctor: {},
  index_status: {},
  calendar_list_calendars: {},
  calendar_events_search: {},
  calendar_event_get: withId(first('calendar_events_search', {}, 'events')),
  calendar_availability: { from: today, to: nextWeek },
  reminders_list_lists: {},
  reminders_search: { completed: false },
  mail_accounts: {},
  mail_mailboxes_list: {},
  mail_messages_search: { mailbox: 'inbox', unread: true },
  mail_message_get: withId(mail),
  mail_thread: withId(mail),
  mail_senders: INBOX,
  mail_attachment_read: withId(mail),
  mail_attachment_save: withId(mail),
  notes_folders: {},
  notes_search: { text: 'passport' },
  notes_get: withId(first('notes_search', { text: 'Lisbon' }, 'notes')),
  contacts_search: { query: 'Rivera' },
  contacts_get: withId(first('contacts_search', { query: 'Kowalski' }, 'contacts')),
  contacts_groups: {},
  messages_chats_recent: {},
  messages_history: { chat_id: '+14155550110' },

  calendar_event_create: newEvent,
  calendar_event_update: withId(event, () => ({ location: 'Canteen' })),
  calendar_event_delete: withId(event, confirmed),
  reminders_create: newReminder,
  reminders_update: withId(reminder, () => ({ completed: true })),
  reminders_delete: withId(reminder, confirmed),
  reminders_list_create: () => ({ title: unique('List') }),
  mail_send: () => ({ to: [FRIEND], subject: unique('Hello'), body: 'See you soon.' }),
  mail_reply: withId(mail, () => ({ body: unique('Thanks') })),
  mail_forward: withId(mail, () => ({ to: [FRIEND], body: unique('For you') })),
  mail_draft: () => ({ to: [FRIEND], subject: unique('Draft'), body: 'Later.' }),
  mail_mark: withId(mail, () => ({ flagged: ++count % 2 === 0 })),
  mail_move: withId(spareMail, () => ({ to_mailbox: 'archive', confirm: true })),
  mail_delete: withId(spareMail, confirmed),
  mail_mailbox_create: () => ({ name: unique('Box'), account: 'iCloud' }),
  mail_bulk_mark: { ...OLD_MAIL, read: true },
  mail_bulk_move: { ...OLD_MAIL, to_mailbox: 'archive' },
  mail_bulk_delete: OLD_MAIL,
  notes_create: newNote,
  notes_update: withId(note, () => ({ body: '- three', append: true, confirm: true })),
  notes_delete: withId(note, confirmed),
  contacts_create: newContact,
  contacts_update: withId(contact, () => ({ org: 'Example Ltd' })),
  contacts_delete: withId(contact, confirmed),
  messages_send: () => ({ to: '+14155550110', text: unique('On my way') }),
  activity: {},
  undo: async (call) => (await reminder(call)) && confirmed(),

  index_forget: { app: 'notes' },
  index_wipe: {},
  index_crawl_cancel: {},
  index_rebuild: { app: 'notes', wait: true },
};
