import type { Elements } from '@bite/kit/osa/dispatch';

export interface Note {
  id(): string;
  name(): string | null;
  container(): Folder;
  get body(): () => string | null;
  set body(html: string);
  plaintext(): string | null;
  creationDate(): Date | null;
  modificationDate(): Date | null;
  passwordProtected(): boolean;
  attachments: Elements<{ name(): string | null }>;
}

export interface Folder {
  id(): string;
  name(): string;
  container(): Folder | Account;
  folders: Elements<Folder>;
  notes: Elements<Note>;
}

export interface Account {
  id(): string;
  name(): string;
  defaultFolder(): Folder;
  /** All of them, nested ones too. */
  folders: Elements<Folder>;
}

interface Notes {
  accounts: Elements<Account>;
  folders: Elements<Folder>;
  notes: Elements<Note>;
  defaultAccount(): Account;
  Folder(properties: { name: string }): Folder;
  Note(properties: { body: string }): Note;
  move(note: Note, parameters: { to: Folder }): void;
  delete(note: Note): void;
}

export const notesApp = (): Notes => Application<Notes>('Notes');
