import type { Place } from '@bite/host';

export interface Account extends Place {
  kind: 'account';
  /** Its notes are read from Notes' database rather than through scripting. */
  stored: boolean;
}

export interface Folder extends Place {
  kind: 'folder';
  account: Account;
  /** From the top of its account, as `Work/Projects`. */
  path: string;
  /** It is Recently Deleted. */
  trash: boolean;
}

/** As much of a folder as describes a note in it, and as a plan keeps. */
export type Shown = Pick<Folder, 'name' | 'path' | 'trash'> & { account: Pick<Account, 'id' | 'name'> };

export const shown = ({ name, path, trash, account }: Folder): Shown => ({
  name,
  path,
  trash,
  account: { id: account.id, name: account.name },
});

export type NotesPlace = Account | Folder;

export type ListedPlace = Pick<Place, 'id' | 'name' | 'aliases'>;

/** An account as a route lists it. Ids are the same on both routes. */
export interface ListedAccount extends ListedPlace {
  folders: readonly (ListedPlace & { parent?: string | undefined; trash: boolean })[];
}

export function placesOf({ id, name, aliases, folders }: ListedAccount, stored: boolean): NotesPlace[] {
  const account: Account = { kind: 'account', id, name, aliases, stored };
  const waiting = new Map(folders.map((folder) => [folder.id, folder]));
  const made = new Map<string | undefined, Folder>();
  function make(folderId: string = ''): Folder | undefined {
    const listed = waiting.get(folderId);
    if (!listed) return made.get(folderId);
    // Taken out first, so that folders which name each other as parent still end.
    waiting.delete(folderId);
    const parent = make(listed.parent);
    const folder = placeFolder(listed, parent ?? account);
    return made.set(folderId, { ...folder, trash: listed.trash }).get(folderId);
  }
  const all = folders.flatMap((folder) => make(folder.id) ?? []);
  return [account, ...all.sort((one, other) => (one.path < other.path ? -1 : 1))];
}

export function placeFolder({ id, name, aliases = [] }: ListedPlace, parent: NotesPlace): Folder {
  const account = parent.kind === 'account' ? parent : parent.account;
  const path = parent.kind === 'account' ? name : `${parent.path}/${name}`;
  return {
    kind: 'folder',
    id,
    name,
    aliases: [path, `${account.name}/${path}`, ...aliases],
    parent,
    account,
    path,
    trash: false,
  };
}

/** A note without its body. Times are in milliseconds since 1970. */
export interface Entry {
  id: string;
  title: string;
  folder: string;
  created?: number | undefined;
  updated: number;
  locked: boolean;
  /** Differs whenever the note does. */
  stamp: string;
}

/** A note's text without the line that is its title. A line that says more than the title stays. */
export function belowTitle(text: string, title: string): string {
  const whole = text.trimStart();
  const rest = whole.slice(title.length);
  return whole.startsWith(title) && /^[ \t]*(?:[\n\r\u2028]|$)/.test(rest) ? rest.trimStart() : whole;
}

export const newestFirst = (one: Pick<Entry, 'id' | 'updated'>, other: Pick<Entry, 'id' | 'updated'>): number =>
  other.updated - one.updated || (one.id < other.id ? 1 : one.id > other.id ? -1 : 0);
