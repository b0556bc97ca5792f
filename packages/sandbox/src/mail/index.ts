import type { SandboxApp } from '../app.ts';
import { addCorpus, seedMail } from './library.ts';

export { ACCOUNTS, ON_MY_MAC } from './accounts.ts';
export { quirksOf } from './app/quirks.ts';
export { corpusSender, corpusWord } from './corpus.ts';
export { addCorpus, deliver, seedMail } from './library.ts';
export { pdf } from './seed/documents.ts';
export { MailStore } from './store.ts';

const LARGE_COUNT = 100_000;

export default {
  seed({ libraryDir, size }) {
    if (size === 'large') addCorpus(libraryDir, { count: LARGE_COUNT, shortBodies: true });
    seedMail(libraryDir);
  },
  start: async (mac) => (await import('./app/simulation.ts')).simulateMail(mac),
} satisfies SandboxApp;
