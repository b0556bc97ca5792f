import type { SandboxApp } from '../app.ts';
import { handlers } from './handlers.ts';
import { scripting } from './scripting.ts';
import { seed } from './seed.ts';

const contacts: SandboxApp = {
  seed,
  start: (mac) => ({ handlers: handlers(mac), scripting: scripting(mac) }),
};

export default contacts;
