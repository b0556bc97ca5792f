import { BiteError, type ReadContext, z } from '@bite/host';
import { decodeCursor, encodeCursor } from '@bite/kit/cursor';
import { attachmentsOf, type Document } from './document/model.ts';
import { pageOf } from './document/page.ts';
import { toHtml } from './document/to-html.ts';
import { toMarkdown } from './document/to-markdown.ts';
import { documentOf, findNote } from './find-note.ts';
import { type FullNote, summarize, unlessEmpty } from './shapes.ts';

const PAGE_CHARACTERS = 24_000;

const position = z.object({ stamp: z.string(), start: z.int().positive() });

export interface Request {
  id: string;
  format: 'both' | 'markdown' | 'html';
  cursor?: string | undefined;
}

function extras(document: Document): Pick<FullNote, 'tags' | 'attachments'> {
  const all = attachmentsOf(document);
  const files = all.filter(({ kind }) => kind === 'image' || kind === 'file');
  return {
    tags: unlessEmpty([...new Set(all.filter(({ kind }) => kind === 'tag').map(({ name }) => name))]),
    attachments: unlessEmpty(files.map(({ name, type, path, url }) => ({ name, type, path, url }))),
  };
}

export async function getNote(
  { id, format, cursor }: Request,
  context: ReadContext,
): Promise<{ note: FullNote; truncated?: true; next_cursor?: string }> {
  const from = cursor === undefined ? undefined : decodeCursor(cursor, position);
  const found = await findNote(id, context, { body: true });
  const { entry, folder, reading } = found;
  const summary = summarize(entry, folder);
  if (entry.locked) return { note: summary };
  const stamp = reading?.version ?? entry.stamp;
  if (from && from.stamp !== stamp) {
    throw new BiteError('conflict', 'The note has changed since the page before.', { fix: 'Read it from the start.' });
  }

  const size = format === 'both' ? PAGE_CHARACTERS / 2 : PAGE_CHARACTERS;
  const { document, next } = pageOf(await documentOf(found, { seenOnly: true }), from?.start ?? 0, size);
  const note = {
    ...summary,
    ...extras(document),
    ...(reading && {
      attachments: unlessEmpty((reading.attachments ?? []).map((name) => ({ name }))),
      lossy: 'Read through scripting, which shows no checklist state, tags or link targets.',
    }),
    body: format === 'markdown' ? undefined : toHtml(document),
    markdown: format === 'html' ? undefined : toMarkdown(document),
  };
  return next === undefined ? { note } : { note, truncated: true, next_cursor: encodeCursor({ stamp, start: next }) };
}
