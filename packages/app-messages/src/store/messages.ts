import { type Content, contentReader, type Stored } from '../formats/content.ts';
import type { ChatDb } from './chat-db.ts';
import { handlesOf } from './chats.ts';
import { listed, millisecondsOf, optional } from './sql.ts';

export interface Attachment {
  name: string;
  type?: string;
  bytes?: number;
  /** As stored, most often from `~`. */
  path?: string;
}

export interface GroupEvent {
  kind: 'added' | 'removed' | 'renamed' | 'left' | 'photo_changed' | 'photo_removed' | 'location_sharing' | 'other';
  member?: string;
  title?: string;
}

/** What only some messages have, as one column: fetching a column costs more than SQLite's work on it. */
interface Extras {
  subject?: string;
  failed?: 1;
  scheduled?: 1;
  app?: string;
  replyTo?: string;
  event?: { type: number; action: number; member: number; title?: string };
}

export interface Message extends Content, Omit<Extras, 'event'> {
  row: number;
  time: number;
  fromMe: boolean;
  /** Absent for the user, and where Messages did not record who it was. */
  sender?: string;
  event?: GroupEvent;
  attachments: readonly Attachment[];
}

interface Row extends Stored {
  row: number;
  time: number;
  /** -1 for the user. */
  handle: number;
  extras: string | null;
}

function selectMessages(db: ChatDb): string {
  const replyTo = optional(db, 'thread_originator_guid');
  const scheduled = `${optional(db, 'schedule_type')} = 2 AND NOT m.is_sent`;
  const changed = `${optional(db, 'date_edited')} OR ${optional(db, 'date_retracted')}`;
  return `
    SELECT m.ROWID AS row, ${millisecondsOf('m.date')} AS time, iif(m.is_from_me, -1, m.handle_id) AS handle,
      m.text, CAST(m.attributedBody AS BLOB) AS body,
      iif(${changed} OR (m.attributedBody IS NULL AND m.text IS NULL), m.message_summary_info, NULL) AS edits,
      iif(m.subject <> '' OR m.error OR m.item_type OR m.balloon_bundle_id <> '' OR ${replyTo} <> '' OR ${scheduled},
        json_patch('{}', json_object(
          'subject', nullif(m.subject, ''), 'failed', iif(m.error AND m.is_from_me, 1, NULL),
          'scheduled', iif(${scheduled}, 1, NULL), 'app', m.balloon_bundle_id, 'replyTo', ${replyTo},
          'event', iif(m.item_type, json_object(
            'type', m.item_type, 'action', m.group_action_type, 'member', m.other_handle, 'title', m.group_title), NULL)
        )), NULL) AS extras
    FROM json_each(:rows) wanted CROSS JOIN message m ON m.ROWID = wanted.value ORDER BY wanted.key`;
}

/** By `item_type`, and then by `group_action_type`. */
const EVENTS: Readonly<Record<number, readonly GroupEvent['kind'][]>> = {
  1: ['added', 'removed'],
  2: ['renamed'],
  3: ['left', 'photo_changed', 'photo_removed'],
  4: ['location_sharing'],
};

function toEvent(event: NonNullable<Extras['event']>, handles: ReadonlyMap<number, string>): GroupEvent {
  const kind = EVENTS[event.type]?.[event.action] ?? 'other';
  if (kind === 'added' || kind === 'removed') return { kind, member: handles.get(event.member) };
  return kind === 'renamed' ? { kind, title: event.title } : { kind };
}

/** An app's line, such as that of a workout, has blanks where Messages shows people's names. */
const withoutBlanks = (text: string): string =>
  text.replaceAll(/\$\(kIMTranscriptPluginBreadcrumbText(Sender|Receiver)Identifier\)/g, '[$1]');

/** The hidden ones are the pieces of a link's preview. */
function readAttachments(db: ChatDb, rows: string): Map<number, Attachment[]> {
  const found = db.all<{ row: number; name: string | null; type: string | null; bytes: number; path: string | null }>(
    `SELECT k.message_id AS row, a.transfer_name AS name, a.mime_type AS type, a.total_bytes AS bytes, a.filename AS path
     FROM message_attachment_join k CROSS JOIN attachment a ON a.ROWID = k.attachment_id
     WHERE k.message_id IN ${listed('rows')} AND NOT ifnull(a.hide_attachment, 0) ORDER BY k.message_id, a.ROWID`,
    { rows },
  );
  const byMessage = new Map<number, Attachment[]>();
  for (const { row, name, type, bytes, path } of found) {
    const attachments = byMessage.get(row) ?? [];
    attachments.push({
      name: name || path?.split('/').at(-1) || 'Attachment',
      type: type ?? undefined,
      bytes: bytes > 0 ? bytes : undefined,
      path: path ?? undefined,
    });
    byMessage.set(row, attachments);
  }
  return byMessage;
}

/** The messages in these rows, in the same order. The caller has checked that they may be shown. */
export async function readMessages(db: ChatDb, wanted: readonly number[]): Promise<Message[]> {
  const rows = JSON.stringify(wanted);
  const found = db.all<Row>(selectMessages(db), { rows });
  const attachments = readAttachments(db, rows);
  const handles = handlesOf(db);
  const contentOf = await contentReader(found);
  return found.map((stored) => {
    const { row, time, handle } = stored;
    const content = contentOf(stored);
    const message: Message = {
      row,
      time,
      fromMe: handle === -1,
      sender: handles.get(handle),
      attachments: (content.unsent !== 'all' && attachments.get(row)) || [],
      ...content,
    };
    if (!stored.extras) return message;
    const { event, subject, ...extras } = JSON.parse(stored.extras) as Extras;
    return {
      ...message,
      ...extras,
      text: extras.app ? withoutBlanks(content.text) : content.text,
      subject: content.unsent === 'all' ? undefined : subject,
      event: event && toEvent(event, handles),
    };
  });
}
