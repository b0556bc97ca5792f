import type { SandboxApp } from '../app.ts';

const reminders: SandboxApp = {
  seed: async (mac) => (await import('./seed.ts')).seed(mac),
  start: async (mac) => ({ handlers: (await import('./handlers.ts')).handlers(mac) }),
};

export default reminders;
