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

/** An account as a route lists it. Ids are the same on both routes. */
export interface ListedAccount {
  id: string;
  name: string;
  folders: readonly { id: string; name: string; parent?: string | undefined; trash: boolean }[];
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

/** A note's text without the line that is its title. */
export function belowTitle(text: string, title: string): string {
  const whole = text.trimStart();
  return whole.startsWith(title) ? whole.slice(title.length).trimStart() : whole;
}

export const newestFirst = (one: Pick<Entry, 'id' | 'updated'>, other: Pick<Entry, 'id' | 'updated'>): number =>
  other.updated - one.updated || (one.id < other.id ? 1 : one.id > other.id ? -1 : 0);
