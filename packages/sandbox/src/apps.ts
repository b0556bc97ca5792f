import type { SandboxApp } from './app.ts';

export type LoadApp = () => Promise<{ default: SandboxApp }>;

/** The built-in apps, by the name of their plugin. */
export const apps: Readonly<Record<string, LoadApp>> = {
  calendar: () => import('./calendar/index.ts'),
  reminders: () => import('./reminders/index.ts'),
  contacts: () => import('./contacts/index.ts'),
  mail: () => import('./mail/index.ts'),
  notes: () => import('./notes/index.ts'),
  messages: () => import('./messages/index.ts'),
};
