import { BiteError, z } from '@bite/host';
import { parse } from 'plist';
import { AttributedBody, type Part } from './attributed-body.ts';

export interface Version {
  /** Since 2001. */
  seconds: number;
  text: string;
}

/** What became of one part of a message. */
export interface PartHistory {
  index: number;
  status: 'original' | 'edited' | 'unsent';
  /** Oldest first. */
  versions: Version[];
}

const MAX_RECORD_BYTES = 2 ** 20;
/** A plist can name one list many times, so its size alone does not bound the work. */
const MAX_PARTS = 200;
const MAX_VERSIONS = 50;

const partNumber = z.string().regex(/^\d{1,9}$/);
const byPart = z.record(partNumber, z.unknown()).refine((parts) => Object.keys(parts).length <= MAX_PARTS);
const record = z.object({
  otr: byPart.default({}),
  ec: byPart.default({}),
  rp: z.array(z.int()).max(MAX_PARTS).default([]),
});
const versionList = z.array(z.object({ d: z.number(), t: z.instanceof(Uint8Array) })).max(MAX_VERSIONS);

function readParts(bytes: Uint8Array): PartHistory[] {
  const { otr: originals, ec: edits, rp: unsent } = record.parse(parse(bytes));
  const indexes = new Set([...Object.keys(originals), ...Object.keys(edits), ...unsent].map(Number));
  let unread = bytes.length;
  return [...indexes]
    .sort((a, b) => a - b)
    .map((index) => {
      if (unsent.includes(index)) return { index, status: 'unsent', versions: [] };
      const versions = versionList.parse(edits[index] ?? []).map(({ d, t }) => {
        unread -= t.length;
        if (unread < -MAX_RECORD_BYTES) throw new Error('Its versions repeat.');
        return { seconds: d, text: new AttributedBody(t).text };
      });
      return { index, status: versions.length > 0 ? 'edited' : 'original', versions };
    });
}

/** Reads `message.message_summary_info`, a binary or XML plist. */
export function readEditRecord(bytes: Uint8Array): PartHistory[] {
  if (bytes.length > MAX_RECORD_BYTES) {
    throw new BiteError('too_large', `A message's edit record is over the limit of ${MAX_RECORD_BYTES} bytes.`);
  }
  try {
    return readParts(bytes);
  } catch (cause) {
    throw new BiteError('damaged', "A message's edit record cannot be read.", { cause });
  }
}

/** The parts that the message has now, each in its newest wording. */
export function applyEdits(body: readonly Part[], history: readonly PartHistory[]): string[] {
  const kept = history.filter((part) => part.status !== 'unsent');
  if (history.length > 0 && kept.length === 0) return [];
  // A body from which Messages has already taken the unsent parts may have renumbered the others.
  if (kept.length < history.length && body.length === kept.length) return body.map((part) => part.text);
  const texts = new Map<number, string>();
  for (const { index, text } of body) texts.set(index, (texts.get(index) ?? '') + text);
  for (const { index, status, versions } of history) {
    const newest = versions.at(-1);
    if (newest) texts.set(index, newest.text);
    if (status === 'unsent') texts.delete(index);
  }
  return [...texts].sort(([a], [b]) => a - b).map(([, text]) => text);
}
