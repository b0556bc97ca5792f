import { defineMethod, type Script, z } from '@bite/host';

const target = { name: 'Mail', bundleId: 'com.apple.mail' };
const script: Script = { target, language: 'JavaScript', file: new URL('./mail.osa.js', import.meta.url) };
const appleScript: Script = { target, language: 'AppleScript', file: new URL('./mail.applescript', import.meta.url) };

const texts = z.array(z.string());
const rows = z.array(z.int());
const nothing = z.object({});

/** `account` is Mail's UUID, or empty for "On My Mac". */
const box = z.object({ account: z.string(), path: z.string() });
export type Box = z.output<typeof box>;

/** A message is touched only if its row still has this Message-ID. */
const known = z.object({ row: z.int(), messageId: z.string() });

const marks = z.object({ read: z.boolean(), flagged: z.boolean(), junk: z.boolean() });
export type Marks = z.output<typeof marks>;

const address = z.object({ address: z.string(), name: z.string().optional() });

const envelope = known.extend({
  ...marks.shape,
  subject: z.string(),
  sender: z.string(),
  received: z.number(),
  to: z.array(address).optional(),
  cc: z.array(address).optional(),
});
export type Envelope = z.output<typeof envelope>;

export const listAccounts = defineMethod({
  name: 'mail.accounts',
  effect: 'read',
  params: nothing,
  result: z.array(z.object({ id: z.string(), name: z.string(), fullName: z.string(), emails: texts })),
  script,
});

export const listMailboxes = defineMethod({
  name: 'mail.mailboxes',
  effect: 'read',
  params: z.object({ accounts: texts }),
  result: z.array(box.extend({ unread: z.int() })),
  script,
});

export const listRows = defineMethod({
  name: 'mail.rows',
  effect: 'read',
  params: z.object({ box }),
  result: rows,
  script,
});

/** A whole mailbox or, with `rows`, those of them that it holds and any row over `above`. */
export const listMessages = defineMethod({
  name: 'mail.messages',
  effect: 'read',
  params: z.object({
    box,
    rows: rows.optional(),
    above: z.int().optional(),
    /** Of a whole mailbox: only so many of the newest that were received in this span. */
    newest: z.object({ count: z.int(), since: z.number().optional(), until: z.number().optional() }).optional(),
    recipients: z.boolean().optional(),
    afterSeconds: z.number().optional(),
  }),
  result: z.array(envelope),
  script,
});

/** The RFC 822 `source` of each message of at most `mostBytes`. Of a larger one, its headers, text and files' names. */
export const openMessages = defineMethod({
  name: 'mail.open',
  effect: 'read',
  params: z.object({ box, rows, mostBytes: z.int() }),
  result: z.array(z.object({ row: z.int(), source: z.string(), text: z.string().optional(), files: texts.optional() })),
  script,
});

const refusals = z.array(z.object({ row: z.int(), reason: z.string() }));

export const markMessages = defineMethod({
  name: 'mail.mark',
  effect: 'mark',
  params: z.object({ box, messages: z.array(known), set: marks.partial() }),
  result: refusals,
  script,
});

export const moveMessages = defineMethod({
  name: 'mail.move',
  effect: 'destroy',
  params: z.object({ box, messages: z.array(known), to: box }),
  result: refusals,
  script,
});

/** Answers whether the mailbox has appeared. */
export const makeMailbox = defineMethod({
  name: 'mail.make_mailbox',
  effect: 'create',
  params: box,
  result: z.boolean(),
  script,
});

/** Has Mail begin a reply or a forward, which alone gives it the headers of its thread. Answers with its id. */
export const beginResponse = defineMethod({
  name: 'mail.begin_response',
  effect: 'create',
  params: z.object({ box, original: known, kind: z.enum(['reply', 'forward']), files: texts }),
  result: z.int(),
  script,
});

/** Removes the recipients that Mail chose, and writes the text by `insert` or `replace`. */
export const prepareResponse = defineMethod({
  name: 'mail.prepare_response',
  effect: 'update',
  params: z.object({ outgoing: z.int(), how: z.enum(['insert', 'replace', 'none']), text: z.string() }),
  result: z.boolean(),
  script: appleScript,
});

export const discardResponse = defineMethod({
  name: 'mail.discard_response',
  effect: 'mark',
  params: z.object({ outgoing: z.int() }),
  result: nothing,
  script,
});

/** Completes the response `outgoing`, or else a new message, and checks its draft against `expected`. */
const finishing = {
  params: z.object({
    outgoing: z.int().optional(),
    sender: z.string(),
    subject: z.string(),
    to: z.array(address),
    cc: z.array(address),
    bcc: z.array(address),
    text: z.string().optional(),
    html: z.string().optional(),
    files: texts,
    expected: z.object({ address: z.string(), text: z.string(), fileCount: z.int() }),
  }),
  /** With `lacks`, the message has been discarded. */
  result: z.object({ lacks: z.string().optional(), draft: envelope.optional() }),
  script,
};

export const sendMessage = defineMethod({ name: 'mail.send', effect: 'send', ...finishing });
export const saveDraft = defineMethod({ name: 'mail.save_draft', effect: 'create', ...finishing });

/** One `whose` clause: the rows from `first` to `last` that pass each test which is given. */
const clause = {
  ...box.shape,
  first: z.int(),
  last: z.int(),
  read: z.boolean().optional(),
  flagged: z.boolean().optional(),
  sender: z.string().optional(),
  subject: z.string().optional(),
  /** Received no later than the message in this row. */
  newest: z.int().optional(),
};

export const matchRange = defineMethod({
  name: 'mail.match_range',
  effect: 'read',
  params: z.object(clause),
  result: rows,
  script: appleScript,
});
export type Clause = z.output<typeof matchRange.params>;

export const markRange = defineMethod({
  name: 'mail.mark_range',
  effect: 'mark',
  params: z.object({ ...clause, mark: marks.keyof(), value: z.boolean() }),
  result: z.boolean(),
  script: appleScript,
});

export const moveRange = defineMethod({
  name: 'mail.move_range',
  effect: 'destroy',
  params: z.object({ ...clause, toAccount: z.string(), toPath: z.string() }),
  result: z.boolean(),
  script: appleScript,
});

export const methods = [
  listAccounts,
  listMailboxes,
  listRows,
  listMessages,
  openMessages,
  markMessages,
  moveMessages,
  makeMailbox,
  beginResponse,
  prepareResponse,
  discardResponse,
  sendMessage,
  saveDraft,
  matchRange,
  markRange,
  moveRange,
];
