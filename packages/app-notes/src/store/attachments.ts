import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { BiteError } from '@bite/host';
import type { FindAttachment } from '../document/decode.ts';
import type { Attachment } from '../document/model.ts';
import { decodeTable } from '../document/table.ts';
import type { AttachmentRow } from './queries.ts';

const TABLE = 'com.apple.notes.table';
const INLINE = 'com.apple.notes.inlinetextattachment.';
const IMAGE = /^(public\.(image|jpeg|png|heic|heif|tiff)|com\.compuserve\.gif|org\.webmproject\.webp)$/;
const NAMELESS = new Map([
  [TABLE, 'Table'],
  ['com.apple.notes.gallery', 'Scanned document'],
  ['com.apple.paper.doc.scan', 'Scanned document'],
  ['com.apple.paper', 'Drawing'],
  ['com.apple.drawing', 'Drawing'],
  ['com.apple.drawing.2', 'Drawing'],
]);
const LONGEST_NAME = 500;

type Parts = (string | null)[];

/** Where in its account's folder an attachment may be. Of a drawing or an edited scan there is only a rendering. */
function placesOf({ identifier, media, generation, file, imageGeneration, pdfGeneration }: AttachmentRow): Parts[] {
  if (media) return [['Media', media, generation ?? '', file]];
  return [
    ['FallbackPDFs', identifier, pdfGeneration ?? '', 'FallbackPDF.pdf'],
    ['FallbackImages', identifier, imageGeneration, 'FallbackImage.png'],
    ['FallbackImages', `${identifier}.jpg`],
  ];
}

/** The parts come from the database, so none may lead out of the folder. */
const staysInside = (parts: Parts): parts is string[] =>
  parts.every((part) => typeof part === 'string' && part !== '..' && !part.includes('/'));

/** The file, if it has been downloaded. */
const pathOf = (directory: string, row: AttachmentRow): string | undefined =>
  placesOf(row)
    .map((parts) => [row.account, ...parts])
    .filter(staysInside)
    .map((parts) => join(directory, 'Accounts', ...parts))
    .find((path) => existsSync(path));

function describe(type: string, row: AttachmentRow | undefined, directory: string): Attachment {
  if (type.startsWith(INLINE)) {
    const subtype = type.slice(INLINE.length);
    const name = row?.text?.slice(0, LONGEST_NAME) ?? `[${subtype}]`;
    const url = subtype === 'link' ? row?.url : undefined;
    return { kind: subtype === 'hashtag' ? 'tag' : 'inline', name, type, url: url ?? undefined };
  }
  return {
    kind: IMAGE.test(type) ? 'image' : 'file',
    name: (row?.title || row?.file || row?.url || NAMELESS.get(type) || 'Attachment').slice(0, LONGEST_NAME),
    type,
    url: row?.url ?? undefined,
    path: row && pathOf(directory, row),
  };
}

/** Looks up the attachments of one note. `directory` holds the database. */
export function attachmentFinder(
  rowOf: (identifier: string) => AttachmentRow | undefined,
  directory: string,
): FindAttachment {
  const found = new Map<string, Attachment>();

  // Only the first mention of an attachment gets its content, so repeats and cycles cannot multiply it.
  const finder =
    (inCell: boolean): FindAttachment =>
    (identifier, typeInRun) => {
      const earlier = found.get(identifier);
      if (earlier) return { ...earlier };
      const row = rowOf(identifier);
      const attachment = describe(row?.type ?? typeInRun, row, directory);
      const summary = row?.summary || undefined;
      found.set(identifier, attachment);
      if (attachment.type !== TABLE || !row?.data || inCell) return { ...attachment, summary };
      try {
        return { ...attachment, kind: 'table', table: decodeTable(row.data, finder(true)) };
      } catch (error) {
        if (!(error instanceof BiteError)) throw error;
        return { ...attachment, name: 'Table that could not be read', summary };
      }
    };
  return finder(false);
}
