const KEY = 'ROWID INTEGER PRIMARY KEY AUTOINCREMENT';
const ZERO = 'INTEGER NOT NULL DEFAULT 0';

/** The part of Mail's Envelope Index that a reader uses. */
const TABLES: Record<string, string> = {
  mailboxes: `${KEY}, url TEXT NOT NULL UNIQUE, source INTEGER,
    total_count ${ZERO}, unread_count ${ZERO}, deleted_count ${ZERO}`,
  messages: `${KEY}, message_id ${ZERO}, global_message_id INTEGER NOT NULL, conversation_id ${ZERO},
    mailbox INTEGER NOT NULL, remote_id INTEGER, sender INTEGER, subject_prefix TEXT, subject INTEGER NOT NULL,
    summary INTEGER, date_sent INTEGER, date_received INTEGER, size ${ZERO},
    flags ${ZERO}, read ${ZERO}, flagged ${ZERO}, deleted ${ZERO}, flag_color INTEGER,
    list_id_hash INTEGER, unsubscribe_type INTEGER`,
  message_global_data: `${KEY}, message_id INTEGER UNIQUE, message_id_header TEXT`,
  message_references: `ROWID INTEGER PRIMARY KEY, message INTEGER NOT NULL, reference ${ZERO}, is_originator ${ZERO}`,
  addresses: `${KEY}, address TEXT COLLATE NOCASE NOT NULL, comment TEXT NOT NULL, UNIQUE (address, comment)`,
  recipients:
    'ROWID INTEGER PRIMARY KEY, message INTEGER NOT NULL, address INTEGER NOT NULL, type INTEGER, position INTEGER',
  subjects: `${KEY}, subject TEXT COLLATE RTRIM NOT NULL UNIQUE`,
  summaries: `${KEY}, summary TEXT COLLATE RTRIM NOT NULL UNIQUE`,
  attachments: `${KEY}, message INTEGER NOT NULL, attachment_id TEXT, name TEXT`,
};

/** Only indexes that the real one has, so that a query which is fast here is fast there. */
const INDEXES: Record<string, string[]> = {
  attachments: ['message, name'],
  labels: ['mailbox_id'],
  message_references: ['message, reference', 'reference, message'],
  messages: [
    'conversation_id',
    'conversation_id, mailbox, sender, date_received, deleted',
    'date_received',
    'deleted, date_received',
    'deleted, mailbox',
    'flagged',
    'global_message_id, mailbox',
    'list_id_hash',
    'mailbox, date_received',
    'message_id, mailbox',
    'sender',
    'subject',
  ],
  recipients: ['address', 'message, position, type, address'],
};

const count = (total: number, unread: string, mailboxes: string): string =>
  `UPDATE mailboxes SET total_count = total_count + ${total}, unread_count = unread_count + ${unread}
   WHERE ROWID IN (${mailboxes});`;
const readOf = (label: string): string => `(SELECT read FROM messages WHERE ROWID = ${label}.message_id)`;

/** Mail keeps each mailbox's counts by triggers. */
const TRIGGERS: Record<string, string> = {
  'AFTER INSERT ON messages': count(1, '1 - NEW.read', 'NEW.mailbox'),
  'BEFORE DELETE ON messages': `DELETE FROM labels WHERE message_id = OLD.ROWID; ${count(-1, 'OLD.read - 1', 'OLD.mailbox')}`,
  'AFTER UPDATE OF read ON messages': count(
    0,
    'OLD.read - NEW.read',
    'SELECT NEW.mailbox UNION SELECT mailbox_id FROM labels WHERE message_id = NEW.ROWID',
  ),
  'AFTER INSERT ON labels': count(1, `1 - ${readOf('NEW')}`, 'NEW.mailbox_id'),
  'AFTER DELETE ON labels': count(-1, `${readOf('OLD')} - 1`, 'OLD.mailbox_id'),
};

export const ENVELOPE_SCHEMA: string = [
  ...Object.entries(TABLES).map(([name, columns]) => `CREATE TABLE ${name} (${columns});`),
  'CREATE TABLE labels (message_id INTEGER, mailbox_id INTEGER, PRIMARY KEY (message_id, mailbox_id)) WITHOUT ROWID;',
  ...Object.entries(INDEXES).flatMap(([table, indexes]) =>
    indexes.map((columns, n) => `CREATE INDEX ${table}_${n} ON ${table} (${columns});`),
  ),
  ...Object.entries(TRIGGERS).map(([event, body], n) => `CREATE TRIGGER counts_${n} ${event} BEGIN ${body} END;`),
].join('\n');

/** What the mail servers hold and only Mail itself can fetch. `source` is kept where the file on disk is not whole. */
export const SERVER_SCHEMA: string = `CREATE TABLE server.letters (
  global_id INTEGER PRIMARY KEY, headers TEXT NOT NULL, files TEXT NOT NULL,
  content TEXT NOT NULL, source TEXT)`;
