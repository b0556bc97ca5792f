import { answersTo, BiteError, findPlace, findPlaces, nameKey, type ReadContext } from '@bite/host';
import type { Account, Folder, ListedAccount } from './note.ts';
import { mayHaveOtherAccounts, otherAccounts, scriptedAccounts } from './scripted/accounts.ts';
import type { NoteStore } from './store/note-store.ts';
import { openStore } from './store/open.ts';

type NotesPlace = Account | Folder;

/** What a call may see of Notes. */
export interface Notebook {
  store: NoteStore | undefined;
  accounts: readonly Account[];
  /** By id. */
  folders: ReadonlyMap<string, Folder>;
  /** Why the accounts outside the store are missing. */
  problem?: BiteError | undefined;
}

/** How far to look beyond the store: not at all, unless there were no other accounts of late, or in any case. */
export type Reach = 'store' | 'likely' | 'all';

export interface Where {
  account?: string | undefined;
  folder?: string | undefined;
}

function placesOf({ id, name, folders }: ListedAccount, stored: boolean): NotesPlace[] {
  const account: Account = { kind: 'account', id, name, stored };
  const waiting = new Map(folders.map((folder) => [folder.id, folder]));
  const made = new Map<string | undefined, Folder>();
  function make(folderId: string = ''): Folder | undefined {
    const listed = waiting.get(folderId);
    if (!listed) return made.get(folderId);
    // Taken out first, so that folders which name each other as parent still end.
    waiting.delete(folderId);
    const parent = make(listed.parent);
    const folder = placeFolder(listed.name, parent ?? account, listed.id);
    return made.set(folderId, { ...folder, trash: listed.trash }).get(folderId);
  }
  const all = folders.flatMap((folder) => make(folder.id) ?? []);
  return [account, ...all.sort((one, other) => (one.path < other.path ? -1 : 1))];
}

export function placeFolder(name: string, parent: NotesPlace, id: string): Folder {
  const account = parent.kind === 'account' ? parent : parent.account;
  const path = parent.kind === 'account' ? name : `${parent.path}/${name}`;
  return { kind: 'folder', id, name, aliases: [path, `${account.name}/${path}`], parent, account, path, trash: false };
}

async function survey(
  context: ReadContext,
  reach: Reach,
): Promise<Pick<Notebook, 'store' | 'problem'> & { places: NotesPlace[] }> {
  const { host } = context;
  const store = openStore(host);
  if (!store) return { store, places: (await scriptedAccounts(context)).flatMap((listed) => placesOf(listed, false)) };
  const places = store.accounts().flatMap((listed) => placesOf(listed, true));
  const looks = reach === 'all' || (reach === 'likely' && mayHaveOtherAccounts(host));
  if (!looks || host.mode === 'library') return { store, places };
  const others = await otherAccounts(store, context);
  if (others instanceof BiteError) return { store, places, problem: others };
  return { store, places: [...places, ...others.flatMap((listed) => placesOf(listed, false))] };
}

/** Every account and folder, hidden ones too. */
export const allPlaces = async (context: ReadContext): Promise<NotesPlace[]> =>
  (await survey(context, 'likely')).places;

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
  if ((isKnown(account) && isKnown(folder)) || mayHaveOtherAccounts(context.host)) return notebook;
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
