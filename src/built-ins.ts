import { calendar } from '@bite/app-calendar';
import { contacts } from '@bite/app-contacts';
import { mail } from '@bite/app-mail';
import { messages } from '@bite/app-messages';
import { notes } from '@bite/app-notes';
import { reminders } from '@bite/app-reminders';
import type { Product } from '@bite/host/run';
import { index } from '@bite/index';
import { journal } from '@bite/journal';
import { setup } from '@bite/setup';
import manifest from '../package.json' with { type: 'json' };

/** The composition root: the one place that names the built-in plugins. */
export const bite: Product = {
  version: manifest.version,
  root: new URL('..', import.meta.url),
  plugins: [index, calendar, reminders, mail, notes, contacts, messages, journal, setup],
  loadSandbox: async () => (await import('@bite/sandbox')).sandbox,
};
