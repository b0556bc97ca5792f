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

export const newestFirst = (one: Pick<Entry, 'id' | 'updated'>, other: Pick<Entry, 'id' | 'updated'>): number =>
  other.updated - one.updated || (one.id < other.id ? 1 : one.id > other.id ? -1 : 0);
