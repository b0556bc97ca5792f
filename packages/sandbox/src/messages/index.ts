import type { SandboxApp } from '../app.ts';
import { addFiller } from './filler.ts';
import { scriptableMessages } from './scripting.ts';
import { seedChats } from './seed.ts';
import { MessageStore } from './store.ts';

export { addFiller, MessageStore, seedChats };

const LARGE_COUNT = 100_000;

const messages: SandboxApp = {
  seed({ libraryDir, size }) {
    const store = new MessageStore(libraryDir);
    try {
      store.transaction(() => {
        if (size === 'large') addFiller(store, LARGE_COUNT);
        seedChats(store);
      });
    } finally {
      store.close();
    }
  },
  start: ({ libraryDir }) => ({ scripting: scriptableMessages(new MessageStore(libraryDir), libraryDir) }),
};

export default messages;
