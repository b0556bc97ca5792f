import { AttributedBody, PLACEHOLDER } from './attributed-body.ts';
import type * as EditRecords from './edit-record.ts';

/** The columns of `message` that hold what was said. */
export interface Stored {
  text: string | null;
  body: Uint8Array | null;
  edits: Uint8Array | null;
}

export interface Content {
  /** The newest wording, or the transcript of a voice message. */
  text: string;
  transcribed?: true;
  edited?: true;
  unsent?: 'all' | 'part';
  /** Something could not be read, so the text may be missing or out of date. */
  damaged?: true;
}

const tidy = (parts: readonly string[]): string =>
  parts
    .flatMap((part) => part.split(PLACEHOLDER))
    .map((piece) => piece.trim())
    .filter(Boolean)
    .join('\n');

function readContent(stored: Stored, editRecords: typeof EditRecords | undefined): Content {
  const plain = stored.text ?? '';
  const content: Content = { text: '' };
  // One damaged message must not cost the reader the rest of the chat.
  const attempt = <T>(bytes: Uint8Array | null, read: (bytes: Uint8Array) => T): T | undefined => {
    try {
      return bytes?.length ? read(bytes) : undefined;
    } catch {
      content.damaged = true;
      return undefined;
    }
  };
  const body = attempt(stored.body, (bytes) => new AttributedBody(bytes));
  if (body && !body.whole) content.damaged = true;
  const history = attempt(stored.edits, (bytes) => editRecords?.readEditRecord(bytes)) ?? [];
  const unsent = history.filter((part) => part.status === 'unsent').length;
  if (unsent > 0) content.unsent = unsent === history.length ? 'all' : 'part';
  if (history.some((part) => part.status === 'edited')) content.edited = true;

  if (editRecords && (content.unsent || content.edited)) {
    const parts = body?.text ? body.parts : plain ? [{ index: 0, text: plain }] : [];
    content.text = tidy(editRecords.applyEdits(parts, history));
  } else {
    const text = body?.text || plain;
    content.text = text.includes(PLACEHOLDER) ? tidy([text]) : text;
  }
  const transcript = content.unsent === 'all' ? undefined : body?.transcript;
  return transcript ? { ...content, text: tidy([content.text, transcript]), transcribed: true } : content;
}

/** A reader for these rows. The plist parser is loaded only if one of them was edited. */
export async function contentReader(rows: readonly Stored[]): Promise<(row: Stored) => Content> {
  const editRecords = rows.some((row) => row.edits) ? await import('./edit-record.ts') : undefined;
  return (row) => readContent(row, editRecords);
}
