import { answersTo, BiteError, findPlace, findPlaces, nameKey, type ReadContext } from '@bite/host';
import { type Account, type Folder, type ListedAccount, type NotesPlace, placesOf } from './note.ts';
import { otherAccounts, scriptedAccounts } from './scripted/accounts.ts';
import { mayHaveOtherAccounts, recallAccounts } from './scripted/known-accounts.ts';
import type { NoteStore } from './store/note-store.ts';
import { openStore } from './store/open.ts';

/** What a call may see of Notes. */
export interface Notebook {
  store: NoteStore | undefined;
  accounts: readonly Account[];
  /** By id. */
  folders: ReadonlyMap<string, Folder>;
  /** Why the accounts outside the store are missing. */
  problem?: BiteError | undefined;
}

/** Whether to ask Notes for accounts outside the store: never, unless it had none today, or in any case. */
type Reach = 'known' | 'likely' | 'all';

export interface Where {
  account?: string | undefined;
  folder?: string | undefined;
}

interface Survey extends Pick<Notebook, 'store' | 'problem'> {
  places: NotesPlace[];
}

/** The accounts that only scripting can list. */
async function unstored(
  store: NoteStore | undefined,
  reach: Reach,
  context: ReadContext,
): Promise<ListedAccount[] | BiteError> {
  const { host } = context;
  if (host.mode === 'library') return [];
  if (reach === 'known') return recallAccounts(host, store ? 'others' : 'all')?.accounts ?? [];
  if (!store) return scriptedAccounts(context);
  return reach === 'all' || mayHaveOtherAccounts(host) ? otherAccounts(store, context) : [];
}

async function survey(context: ReadContext, reach: Reach): Promise<Survey> {
  const store = openStore(context.host);
  const others = await unstored(store, reach, context);
  const places = store?.accounts().flatMap((listed) => placesOf(listed, true)) ?? [];
  if (others instanceof BiteError) return { store, places, problem: others };
  return { store, places: [...places, ...others.flatMap((listed) => placesOf(listed, false))] };
}

/** Every account and folder, hidden ones too. Notes is asked only where a name may be one that is not known yet. */
export async function allPlaces(context: ReadContext, mayAsk: boolean = false): Promise<NotesPlace[]> {
  const { host } = context;
  const { store, places } = await survey(context, 'known');
  const { accounts, folders } = host.config.hide;
  const isUnknown = (name: string): boolean => !places.some((place) => answersTo(place, name));
  const wasAsked = (): boolean => recallAccounts(host, store ? 'others' : 'all') !== undefined;
  const isNeeded = (mayAsk && !store) || [...accounts, ...folders].some(isUnknown);
  return isNeeded && !wasAsked() ? (await survey(context, 'all')).places : places;
}

export async function openNotebook(context: ReadContext, reach: Reach): Promise<Notebook> {
  const { store, places, problem } = await survey(context, reach);
  try {
    const visible = await context.visible(places);
    const folders = visible.filter((place) => place.kind === 'folder');
    const accounts = visible.filter((place) => place.kind === 'account');
    return { store, problem, accounts, folders: new Map(folders.map((folder) => [folder.id, folder])) };
  } catch (error) {
    // A hidden name that matches nothing here may belong to an account that was not looked at.
    if (store && reach !== 'all') return openNotebook(context, 'all');
    throw problem ?? error;
  }
}

/** As far as a call that names these places needs: a name that is new may be an account that is. */
export async function openNotebookFor(context: ReadContext, { account, folder }: Where): Promise<Notebook> {
  const notebook = await openNotebook(context, 'likely');
  const places = [...notebook.accounts, ...notebook.folders.values()];
  const isKnown = (name?: string): boolean => name === undefined || places.some((place) => answersTo(place, name));
  if ((isKnown(account) && isKnown(folder)) || !notebook.store || mayHaveOtherAccounts(context.host)) return notebook;
  return openNotebook(context, 'all');
}

export const findAccount = (notebook: Notebook, name: string): Account => findPlace(notebook.accounts, 'account', name);

export const foldersOf = (notebook: Notebook, account?: Account): Folder[] =>
  [...notebook.folders.values()].filter((folder) => !account || folder.account === account);

/** In each account, the folder with that whole path comes before those that only end in it. */
export function foldersNamed(folders: readonly Folder[], name: string): Folder[] {
  const matches = findPlaces(folders, 'folder', name);
  const isWhole = (folder: Folder): boolean => nameKey(folder.path) === nameKey(name);
  return matches.filter(
    (one) => isWhole(one) || !matches.some((other) => other.account === one.account && isWhole(other)),
  );
}

/** What a read covers. A folder without an account means that one in each. */
export function foldersIn(notebook: Notebook, where: Where): Folder[] {
  const folders = foldersOf(notebook, where.account === undefined ? undefined : findAccount(notebook, where.account));
  const { folder: name } = where;
  if (name === undefined) return folders;
  const named = foldersNamed(folders, name);
  const accounts = new Set(named.map((folder) => folder.account));
  return [...accounts].map((account) =>
    findPlace(
      named.filter((folder) => folder.account === account),
      'folder',
      name,
    ),
  );
}

/** What a result must say when it may lack accounts. */
export const missingAccounts = ({ problem }: Notebook): string | undefined =>
  problem && ['Any IMAP and Exchange accounts are left out.', problem.message, problem.fix].filter(Boolean).join(' ');
