// Calls of every tool: in the open, and aimed at what gets hidden. A new tool needs a line here.
import { DOCTOR, PLANTED } from './secrets.js';

const day = (offset) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);
const span = { from: day(-40), to: day(40) };
const to = 'sam@rivera.example';

/** Puts a telling word in each place that gets hidden, and returns ids as an agent would have learnt them. */
export async function learnIds(call, hasDiskAccess) {
  const first = async (tool, input) => Object.values(await call(tool, input)).find(Array.isArray)[0].id;
  const firstMail = (input) => first('mail_messages_search', { ...input, force_live: true });
  const plant = (tool, input) => call(tool, { ...input, idempotency_key: tool });
  await plant('calendar_event_create', { title: PLANTED, start: day(3), calendar_id: 'Health' });
  await plant('reminders_create', { title: PLANTED, list: 'Health' });
  await plant('reminders_list_create', { title: PLANTED, account: 'Nordlicht' });
  await plant('notes_create', { title: PLANTED, folder: 'Health' });
  await plant('contacts_create', { last: PLANTED, account: 'Nordlicht' });
  await plant('mail_draft', { to, subject: PLANTED, account: 'Nordlicht' });
  await plant('mail_mailbox_create', { name: PLANTED, account: 'Nordlicht' });
  await plant('messages_send', { to: DOCTOR, text: PLANTED });
  await call('mail_bulk_mark', { mailbox: 'Clinic', flagged: true, confirm: true, wait: true });
  const { changes } = await call('activity');
  await call('index_rebuild', { wait: true });
  if (hasDiskAccess) await call('index_rebuild', { app: 'mail', mailbox: PLANTED, wait: true });
  return {
    changes: changes.filter(({ undoable }) => undoable).map(({ id }) => id),
    events: [
      await first('calendar_events_search', { ...span, text: 'Check-up' }),
      await first('calendar_events_search', { ...span, text: 'Aurora review' }),
    ],
    reminders: [await first('reminders_search', { text: 'Refill' }), await first('reminders_search', { list: 'Work' })],
    mails: [
      await firstMail({ mailbox: 'Clinic', subject: 'lab results', has_attachment: true }),
      await firstMail({ mailbox: 'Posteingang', subject: 'Maquettes' }),
    ],
    notes: [await first('notes_search', { text: 'Questions for Dr' })],
    cards: [await first('contacts_search', { query: 'Priya' })],
    chats: [hasDiskAccess ? await first('messages_chats_recent', { person: DOCTOR }) : `SMS;-;${DOCTOR}`],
    openMail: await firstMail({ account: 'iCloud', mailbox: 'inbox' }),
    openEvent: await first('calendar_events_search', { ...span, text: 'parcel' }),
    openReminder: await first('reminders_search', { text: 'Oat milk' }),
    openNote: await first('notes_search', { text: 'Groceries' }),
  };
}

/**
 * For each tool, `open` inputs name nothing hidden, and `aimed` ones name something that is.
 */
export function everyCall(ids) {
  const each = (list, more = {}) => list.map((id) => ({ id, ...more }));
  const mailboxes = [{ mailbox: 'Clinic' }, { account: 'Nordlicht', mailbox: 'inbox' }];
  const inMailboxes = (more) => mailboxes.map((mailbox) => ({ ...mailbox, ...more }));
  const words = ['Quokka', 'cholesterol', 'blood', 'Aurora', 'prescription', 'Zoë', 'expenses'];
  return {
    search: {
      open: [{ limit: 50 }, ...words.map((query) => ({ query })), { person: 'Okafor' }],
      aimed: [{ account: 'Nordlicht' }, { mailbox: 'Clinic' }, { container: 'Health' }],
    },
    brief: { open: [{}, { date: day(4) }, { date: day(6) }] },
    person: { open: [{ query: 'Okafor' }, { query: 'Priya' }, { query: DOCTOR }] },
    index_status: { open: [{}] },

    calendar_list_calendars: { open: [{}] },
    calendar_events_search: {
      open: [span, { ...span, attendee: 'Priya' }],
      aimed: [{ calendar_ids: ['Health'] }, { calendar_ids: ['Work'] }],
    },
    calendar_event_get: { aimed: each(ids.events) },
    calendar_availability: { open: [span], aimed: [{ ...span, calendar_ids: ['Health'] }] },
    calendar_event_create: {
      // It overlaps hidden events.
      open: [{ title: 'Lunch', start: `${day(0)}T00:00`, end: `${day(8)}T00:00` }],
      aimed: [{ title: 'Lunch', start: day(1), calendar_id: 'Health' }],
    },
    calendar_event_update: {
      aimed: [...each(ids.events, { title: 'Lunch' }), { id: ids.openEvent, calendar_id: 'Health' }],
    },
    calendar_event_delete: { aimed: each(ids.events) },

    reminders_list_lists: { open: [{}] },
    reminders_search: { open: [{}], aimed: [...each(ids.reminders), { list: 'Health' }, { list: 'Work' }] },
    reminders_create: { open: [{ title: 'Milk' }], aimed: [{ title: 'Milk', list: 'Health' }] },
    reminders_update: { aimed: [...each(ids.reminders, { priority: 1 }), { id: ids.openReminder, list: 'Health' }] },
    reminders_delete: { aimed: each(ids.reminders) },
    reminders_list_create: { open: [{ title: 'Garden' }], aimed: [{ title: 'Garden', account: 'Nordlicht' }] },

    mail_accounts: { open: [{}] },
    mail_mailboxes_list: { open: [{}], aimed: [{ account: 'Nordlicht' }] },
    mail_messages_search: {
      open: [{}, { from: 'Okafor' }, { body: 'cholesterol' }, { mailbox: 'inbox' }],
      aimed: mailboxes,
    },
    mail_message_get: { aimed: [...each(ids.mails), { id: ids.mails[0], account: 'iCloud', mailbox: 'Clinic' }] },
    mail_thread: { aimed: each(ids.mails) },
    mail_senders: { open: [{ limit: 100 }], aimed: mailboxes },
    mail_attachment_read: { aimed: each(ids.mails) },
    mail_attachment_save: { aimed: each(ids.mails) },
    mail_send: {
      open: [{ to, subject: 'Hi', body: 'Hi' }],
      aimed: [{ to, subject: 'Hi', body: 'Hi', account: 'Nordlicht' }],
    },
    mail_reply: { aimed: each(ids.mails, { body: 'Hi' }) },
    mail_forward: { aimed: each(ids.mails, { to }) },
    mail_draft: {
      aimed: ids.mails.flatMap((id) => [
        { reply_to_id: id, body: 'Hi' },
        { forward_id: id, to },
      ]),
    },
    mail_mark: { aimed: each(ids.mails, { read: true }) },
    mail_move: { aimed: [...each(ids.mails, { to_mailbox: 'archive' }), { id: ids.openMail, to_mailbox: 'Clinic' }] },
    mail_delete: { aimed: each(ids.mails) },
    mail_mailbox_create: { aimed: [{ name: 'Garden', account: 'Nordlicht' }] },
    mail_bulk_mark: {
      open: [{ mailbox: 'junk', account: 'Gmail', read: true, wait: true }],
      aimed: inMailboxes({ read: true }),
    },
    mail_bulk_move: { aimed: inMailboxes({ to_mailbox: 'archive' }) },
    mail_bulk_delete: { aimed: inMailboxes({ older_than_days: 1 }) },

    notes_folders: { open: [{ include_deleted: true }] },
    notes_search: { open: [{ include_deleted: true }, { text: 'cholesterol' }], aimed: [{ folder: 'Health' }] },
    notes_get: { aimed: each(ids.notes) },
    notes_create: { aimed: [{ title: 'Garden', folder: 'Health' }] },
    notes_update: { aimed: [...each(ids.notes, { title: 'Garden' }), { id: ids.openNote, folder: 'Health' }] },
    notes_delete: { aimed: each(ids.notes) },

    contacts_search: { open: [{ query: '', limit: 50 }, { query: 'Priya' }] },
    contacts_get: { aimed: each(ids.cards, { with_note: true }) },
    contacts_groups: { open: [{}] },
    contacts_create: { open: [{ first: 'Priya', last: 'Natarajan' }], aimed: [{ first: 'Ada', account: 'Nordlicht' }] },
    contacts_update: { aimed: each(ids.cards, { nickname: 'Pri' }) },
    contacts_delete: { aimed: each(ids.cards) },

    messages_chats_recent: { open: [{ limit: 50 }, { person: 'Okafor' }] },
    messages_history: { aimed: ids.chats.map((chat_id) => ({ chat_id })) },
    messages_send: { aimed: ids.chats.map((chat) => ({ to: chat, text: 'Hi' })) },

    activity: { open: [{ limit: 200 }] },
    undo: { aimed: each(ids.changes) },
    doctor: { open: [{}] },

    // Last, as they would take away what the others could find.
    index_crawl_cancel: { open: [{}] },
    index_rebuild: { open: [{ app: 'contacts', wait: true }], aimed: [{ app: 'mail', mailbox: 'Clinic' }] },
    index_forget: {
      aimed: [
        { app: 'mail', account: 'Nordlicht' },
        { app: 'calendar', container: 'Health' },
      ],
    },
    index_wipe: { open: [{ dry_run: true }] },
  };
}
