import { readBody } from '../mime/body.ts';
import { parseParts } from '../mime/parts.ts';
import { splitQuotations } from '../mime/quotations.ts';
import { statedSubject } from '../mime/words.ts';
import { readStart, unframe } from './emlx.ts';
import { findDetachedFile, findMessageFile, sizeOfFile } from './files.ts';

/** A message's row, and the `Data` folders of its mailbox. */
export type Whereabouts = readonly [row: number, folders: readonly string[]];

/** What is searched of a message's file. */
export interface SearchText {
  subject?: string;
  own: string;
  quoted: string;
  attachmentNames: string[];
  /** Where the text is missing or incomplete: the size of the file, 0 if there is none. It may yet change. */
  lacking?: number;
  damaged?: true;
}

/** The text comes before the attachments, so the rest of a larger file is not read. */
const MOST_BYTES = 4 * 2 ** 20;
const MOST_CHARACTERS = 500_000;
const NOTHING = { own: '', quoted: '', attachmentNames: [] };

let buffer: Buffer | undefined;

/** A missing or damaged file gives no text, and stops nothing. */
export function readSearchText([row, folders]: Whereabouts): SearchText {
  const path = findMessageFile(folders, row);
  if (path === undefined) return { ...NOTHING, lacking: 0 };
  try {
    const file = readStart(path, (buffer ??= Buffer.allocUnsafe(MOST_BYTES)));
    const { message, isWhole } = unframe(file);
    const root = parseParts(message);
    const body = readBody(root, { detached: (part) => findDetachedFile(path, row, part) });
    const text: SearchText = {
      subject: statedSubject(root.head),
      ...splitQuotations((body.text + body.enclosedText).slice(0, MOST_CHARACTERS)),
      attachmentNames: body.attachments.map(({ name }) => name),
    };
    if (!isWhole && file.length < MOST_BYTES) return { ...text, lacking: file.length, damaged: true };
    return body.bodyMissing ? { ...text, lacking: sizeOfFile(path) } : text;
  } catch {
    return { ...NOTHING, lacking: sizeOfFile(path), damaged: true };
  }
}
