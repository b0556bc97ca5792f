import { type Arguments, appleEventError, type ScriptableApp, type ScriptClass } from '../app.ts';
import type { AccountItem, Accounts, FolderItem, NoteItem } from './accounts.ts';
import { acceptBody } from './body.ts';

const noSuchObject = (): Error => appleEventError(-1728, "Can't get object.");
const failed = (message: string): Error => appleEventError(-10000, message);

/** Notes as a script sees it. `defaultAccount` is a name. */
export function scriptableNotes(kinds: readonly Accounts[], defaultAccount: string): ScriptableApp {
  function kindOf(id: string): Accounts {
    const kind = kinds.find((candidate) => candidate.holds(id));
    if (kind) return kind;
    throw noSuchObject();
  }
  const accounts = (): AccountItem[] => kinds.flatMap((kind) => kind.accounts());
  const folders = (): FolderItem[] => accounts().flatMap((account) => account.folders);
  const folderById = (id: string | number | undefined): FolderItem | undefined =>
    folders().find((one) => one.id === id);
  const accountOf = (folder: string): AccountItem =>
    accounts().find((account) => account.folders.some(({ id }) => id === folder)) as AccountItem;
  const noteById = (id: string): NoteItem | undefined => kindOf(id).note(id);

  function addFolder(account: AccountItem, parent: string | undefined, properties: Arguments): unknown {
    const name = properties('name').text();
    if (account.folders.some((folder) => folder.parent === parent && folder.name === name)) {
      throw failed('Duplicate folder name.');
    }
    return folderById(kindOf(account.id).addFolder(name, account.id, parent));
  }

  const application: ScriptClass<undefined> = {
    properties: {
      defaultAccount: { class: 'account', get: () => accounts().find(({ name }) => name === defaultAccount) },
    },
    elements: {
      accounts: { class: 'account', all: accounts },
      folders: { class: 'folder', all: folders },
      notes: { class: 'note', all: () => kinds.flatMap((kind) => kind.notes()), byId: (_, id) => noteById(String(id)) },
    },
  };

  const account: ScriptClass<AccountItem> = {
    current: ({ id }) => accounts().find((one) => one.id === id),
    properties: {
      id: ({ id }) => id,
      name: ({ name }) => name,
      defaultFolder: { class: 'folder', get: (owner) => owner.folders.find(({ name }) => name === 'Notes') },
    },
    elements: {
      folders: {
        class: 'folder',
        all: (owner) => owner.folders,
        add: (owner, given) => addFolder(owner, undefined, given),
      },
    },
  };

  const folder: ScriptClass<FolderItem> = {
    properties: {
      id: ({ id }) => id,
      name: ({ name }) => name,
      // The container of a top folder is its account, which has an id and a name too.
      container: { class: 'folder', get: ({ id, parent }) => folderById(parent) ?? accountOf(id) },
    },
    elements: {
      folders: {
        class: 'folder',
        all: ({ id }) => folders().filter(({ parent }) => parent === id),
        add: ({ id }, given) => addFolder(accountOf(id), id, given),
      },
      notes: {
        class: 'note',
        all: ({ id }) =>
          kindOf(id)
            .notes()
            .filter((note) => note.folder === id),
        add({ id }, given) {
          // A name is shown as a line of its own, above a body that has the title too.
          const name = given('name').type === 'absent' ? '' : `<div>${given('name').text()}</div>`;
          return noteById(kindOf(id).addNote(id, acceptBody(name + given('body').text())));
        },
      },
    },
  };

  const note: ScriptClass<NoteItem> = {
    current: ({ id }) => noteById(id),
    properties: {
      id: ({ id }) => id,
      name: ({ title }) => title,
      container: { class: 'folder', get: (item) => folderById(item.folder) },
      body: {
        get: ({ id }) => kindOf(id).html(id),
        set({ id, locked }, html) {
          if (locked) throw failed('The note is locked.');
          kindOf(id).setBody(id, acceptBody(html.text()));
        },
      },
      plaintext: ({ id }) => kindOf(id).text(id),
      creationDate: ({ created }) => (created === undefined ? undefined : new Date(created)),
      modificationDate: ({ updated }) => new Date(updated),
      passwordProtected: ({ locked }) => locked,
    },
    elements: {
      attachments: {
        class: 'attachment',
        all: ({ id }) =>
          kindOf(id)
            .attachments(id)
            .map((name) => ({ name })),
      },
    },
  };

  const attachment: ScriptClass<{ name: string | undefined }> = { properties: { name: ({ name }) => name } };

  return {
    classes: { application, account, folder, note, attachment },
    commands: {
      move: {
        parameters: ['to'],
        run(direct, given) {
          const [item, to] = [direct.object<NoteItem>('note'), given('to').object<FolderItem>('folder')];
          if (item.folder === to.id) throw noSuchObject();
          if (accountOf(item.folder).id !== accountOf(to.id).id) throw failed('The folder is in another account.');
          kindOf(item.id).move(item.id, to.id);
        },
      },
      delete: {
        run(direct) {
          const { id, folder: from } = direct.object<NoteItem>('note');
          const trash = accountOf(from).folders.find((candidate) => candidate.trash);
          if (trash && trash.id !== from) kindOf(id).move(id, trash.id);
          else kindOf(id).purge(id);
        },
      },
    },
  };
}
