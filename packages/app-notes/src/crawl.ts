import {
  type Batch,
  type CrawlRequest,
  digest,
  type Entity,
  type Flags,
  type Host,
  type ReadContext,
} from '@bite/host';
import { reconcile } from '@bite/kit/reconcile';
import { belowTitle, type Entry, type Folder, newestFirst } from './note.ts';
import { foldersOf, type Notebook, openNotebook } from './places.ts';
import { recallAccounts } from './scripted/known-accounts.ts';
import { scriptedEntries, scriptedTexts } from './scripted/notes.ts';
import { openStore } from './store/open.ts';
import { unlessDamaged } from './texts.ts';

/** How often the accounts outside the store are looked at, since only scripting can tell that they changed. */
const SCRIPTED_EVERY_MS = 300_000;

const period = (): number => Math.floor(Date.now() / SCRIPTED_EVERY_MS);
const lastScripted = new WeakMap<Host, number>();

/** `text` is undefined where it could not be had. */
export function entityOf(entry: Entry, where: { account: string; trash: boolean }, text: string | undefined): Entity {
  const { id, stamp, title, folder, updated, locked } = entry;
  return {
    id,
    stamp,
    account: where.account,
    containers: [folder],
    title,
    body: belowTitle(text ?? '', title),
    bodyMissing: text === undefined || locked || undefined,
    people: [],
    date: updated,
    updated,
    discarded: where.trash || undefined,
  };
}

async function load(entries: readonly Entry[], { store, folders }: Notebook, context: ReadContext): Promise<Entity[]> {
  const scripted = await scriptedTexts(
    entries.filter((entry) => !store?.holds(entry.id)),
    context,
  );
  return entries.flatMap((entry) => {
    const { account, trash } = folders.get(entry.folder) as Folder;
    const text = store?.holds(entry.id) ? unlessDamaged(() => store.text(entry)) : scripted.get(entry.id);
    // A scripted note for which there was no time is left for the next crawl.
    return text === undefined && !account.stored ? [] : entityOf(entry, { account: account.id, trash }, text);
  });
}

/** With a store, only background work sends Apple Events, and seldom. */
function isTimeToScript({ host, caller }: ReadContext): boolean {
  if (caller.face !== 'background' || lastScripted.get(host) === period()) return false;
  lastScripted.set(host, period());
  return true;
}

/** Moves on with the store, and when it is time to look at the other accounts. */
export function revision({ host }: ReadContext): string {
  const store = openStore(host);
  return `${store?.prefix} ${store?.revision} ${period()}`;
}

export async function* crawl(request: CrawlRequest, context: ReadContext): AsyncGenerator<Batch> {
  const opened = openStore(context.host);
  const scripts = !opened || isTimeToScript(context) || request.options.full === true;
  // Lets a new process see that there is nothing to do, without listing every note.
  const fingerprint = opened?.fingerprint;
  const cursor = fingerprint && digest([fingerprint, context.host.config.hide]);
  if (!scripts && cursor !== undefined && cursor === request.cursor) return;
  const notebook = await openNotebook(context, scripts ? 'all' : 'known');
  const { store, folders, problem } = notebook;
  const seesAll = scripts && !problem;
  const others = foldersOf(notebook).filter((folder) => seesAll && !folder.account.stored);
  const items = [...(store?.entries() ?? []), ...(await scriptedEntries(others, context))];
  // What was indexed from an account that was not looked at stays.
  const isOutside = outsideTest(context.host);
  const known = new Map([...(await request.known())].filter(([id]) => seesAll || !isOutside(id)));
  yield* reconcile({
    items: items.filter((entry) => folders.has(entry.folder)).sort(newestFirst),
    known,
    load: (entries) => load(entries, notebook, context),
    cursor,
  });
}

/** Tells the notes of the accounts that were last seen outside the store: ids begin as their account's does. */
function outsideTest(host: Host): (id: string) => boolean {
  const prefixes = (recallAccounts(host, 'others')?.accounts ?? []).map(({ id }) => `${id.split('/', 3).join('/')}/`);
  return (id) => prefixes.some((prefix) => id.startsWith(prefix));
}

/** Notes outside the store cannot be checked without an Apple Event, and count as they were last crawled. */
export async function verify(ids: readonly string[], context: ReadContext): Promise<Map<string, Flags>> {
  const { store, folders } = await openNotebook(context, 'known');
  const isOutside = outsideTest(context.host);
  const exists = (id: string): boolean => isOutside(id) || folders.has(store?.entry(id)?.folder ?? '');
  return new Map(ids.filter(exists).map((id) => [id, {}]));
}
