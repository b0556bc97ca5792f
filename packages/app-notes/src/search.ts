import { type ReadContext, z } from '@bite/host';
import { decodeCursor, encodeCursor } from '@bite/kit/cursor';
import { fold } from '@bite/kit/fold';
import { findFolded, snippetAt } from '@bite/kit/snippet';
import { timeSpan } from '@bite/kit/time-span';
import { belowTitle, type Entry, type Folder, newestFirst } from './note.ts';
import { foldersIn, missingAccounts, type Notebook, openNotebookFor, type Where } from './places.ts';
import { scriptedEntries } from './scripted/notes.ts';
import { Term } from './searchable.ts';
import { type NoteSummary, summarize } from './shapes.ts';
import { Texts } from './texts.ts';

export interface Search extends Where {
  text?: string | undefined;
  since?: string | undefined;
  until?: string | undefined;
  include_deleted?: boolean | undefined;
  limit: number;
  cursor?: string | undefined;
}

export interface Results {
  notes: (NoteSummary & { snippet?: string | undefined })[];
  truncated: boolean;
  next_cursor?: string | undefined;
  incomplete?: string | undefined;
}

/** Notes that have every term in their title come first. */
const position = z.object({ inTitle: z.boolean(), updated: z.number(), id: z.string() });
type Position = z.infer<typeof position>;

const TERM = /["“”]([^"“”]+)["“”]|[^\s"“”]+/g;

/** Each word, or each phrase in quotes. */
const termsOf = (text: string): Term[] =>
  Array.from(fold(text).matchAll(TERM), ([word, phrase]) => new Term((phrase ?? word).trim()));

const titles = new WeakMap<Entry, string>();

function foldedTitle(entry: Entry): string {
  const title = titles.get(entry) ?? fold(entry.title);
  titles.set(entry, title);
  return title;
}

async function candidates(notebook: Notebook, search: Search, context: ReadContext): Promise<[Entry[], Entry[]]> {
  const withTrash = search.include_deleted || search.folder !== undefined;
  const folders = foldersIn(notebook, search).filter((folder) => withTrash || !folder.trash);
  const ids = new Set(folders.map((folder) => folder.id));
  const { since = -Infinity, until = Infinity } = timeSpan(search);
  const isWanted = ({ folder, updated }: Entry): boolean => updated >= since && updated <= until && ids.has(folder);
  const scripted = await scriptedEntries(
    folders.filter((folder) => !folder.account.stored),
    context,
  );
  return [notebook.store?.entries().filter(isWanted) ?? [], scripted.filter(isWanted)];
}

/** Lazy, so that a page of a common word reads only the newest notes. */
function* matches(
  entries: Entry[],
  terms: Term[],
  bodyHas: (entry: Entry, term: Term) => boolean,
  after?: Position,
): Generator<[Entry, boolean]> {
  for (const inTitle of after?.inTitle === false ? [false] : [true, false]) {
    for (const entry of entries) {
      if (after?.inTitle === inTitle && newestFirst(entry, after) <= 0) continue;
      const title = foldedTitle(entry);
      if (terms.every((term) => title.includes(term.text)) !== inTitle) continue;
      if (terms.every((term) => title.includes(term.text) || bodyHas(entry, term))) yield [entry, inTitle];
    }
  }
}

/** Around the first match below the title, which the row already shows. */
function snippetOf(text: string, title: string, terms: readonly Term[]): string {
  const body = belowTitle(text, title);
  const first = (folded: string): number => terms.map((term) => folded.indexOf(term.text)).find((at) => at >= 0) ?? -1;
  return snippetAt(body, terms.length > 0 ? Math.max(0, findFolded(body, first)) : 0);
}

export async function searchNotes(search: Search, context: ReadContext): Promise<Results> {
  const after = search.cursor === undefined ? undefined : decodeCursor(search.cursor, position);
  const notebook = await openNotebookFor(context, search);
  const [stored, scripted] = await candidates(notebook, search, context);
  const terms = termsOf(search.text ?? '');
  const texts = new Texts(notebook.store, context);
  if (terms.length > 0) await texts.fetch(scripted);

  const unread = new Set<Entry>();
  function bodyHas(entry: Entry, term: Term): boolean {
    const body = texts.searchable(entry);
    if (!body) unread.add(entry);
    return body?.has(term) ?? false;
  }
  const entries = scripted.length > 0 ? stored.concat(scripted).sort(newestFirst) : stored;
  const found: [Entry, boolean][] = [];
  for (const match of matches(entries, terms, bodyHas, after)) if (found.push(match) > search.limit) break;

  const page = found.slice(0, search.limit).map(([entry]) => entry);
  if (terms.length === 0) await texts.fetch(page.filter((entry) => !notebook.store?.holds(entry.id)));
  const [last, inTitle] = (found.length > search.limit && found[search.limit - 1]) || [];
  const gaps = [
    missingAccounts(notebook),
    unread.size > 0 && `The text of ${unread.size} note(s) could not be searched.`,
  ];
  return {
    notes: page.map((entry) => ({
      ...summarize(entry, notebook.folders.get(entry.folder) as Folder),
      snippet: snippetOf(texts.original(entry) ?? '', entry.title, terms) || undefined,
    })),
    truncated: last !== undefined,
    next_cursor: last && encodeCursor({ inTitle, updated: last.updated, id: last.id }),
    incomplete: gaps.filter(Boolean).join(' ') || undefined,
  };
}
