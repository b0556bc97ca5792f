import type { SandboxApp } from '../app.ts';
import { ACCOUNTS } from '../mail/accounts.ts';
import { MailAccount, storedAccounts } from './accounts.ts';
import { addNotes } from './corpus.ts';
import { scriptableNotes } from './scripting.ts';
import { seedMailAccount, seedStore } from './seed.ts';
import { StoreWriter } from './store.ts';

export { addNotes, StoreWriter };

const LARGE = 10_000;

const notes: SandboxApp = {
  seed(mac) {
    const store = new StoreWriter(mac.libraryDir);
    store.transaction(() => seedStore(store, mac));
    store.close();
    seedMailAccount(new MailAccount(mac, ACCOUNTS.gmail.name));
    if (mac.size === 'large') addNotes(mac.libraryDir, LARGE);
  },

  start: (mac) => ({
    scripting: scriptableNotes([storedAccounts(mac), new MailAccount(mac, ACCOUNTS.gmail.name)], 'iCloud'),
  }),
};

export default notes;
