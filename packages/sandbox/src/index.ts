import { fileURLToPath } from 'node:url';
import type { Plugin } from '@bite/host';
import type { Sandbox } from '@bite/host/bridge/contract';
import { importFile } from '@bite/host/import-file';
import type { SandboxApp } from './app.ts';
import { apps, type LoadApp } from './apps.ts';
import { checkFaults, faultsIn } from './faults.ts';
import { BRIEFING, brief } from './helper/briefing.ts';
import { seededApps } from './seed-record.ts';

const thirdPartyApps = (plugins: readonly Plugin[]): Record<string, LoadApp> =>
  Object.fromEntries(
    plugins.flatMap(({ name, bridge }) => {
      const module = bridge?.sandbox;
      return module ? [[name, () => importFile(module.href) as Promise<{ default: SandboxApp }>]] : [];
    }),
  );

export const sandbox: Sandbox = {
  async prepare(runtime, plugins) {
    const thirdParty = thirdPartyApps(plugins);
    const names = Object.keys({ ...apps, ...thirdParty });
    checkFaults(runtime.env, names);
    const seeded = seededApps(runtime.stateDir);
    if (names.every((name) => seeded.includes(name))) return;
    await (await import('./seed.ts')).seed(runtime, thirdParty);
  },

  deniesDiskAccess: (runtime) => faultsIn(runtime.env).includes('no-disk-access'),

  isRunning: (runtime, app) => !faultsIn(runtime.env).includes(`not-running:${app.toLowerCase()}`),

  helperCommand: (runtime, plugins) => ({
    file: process.execPath,
    args: [fileURLToPath(new URL('./sandbox-helper.entry.js', import.meta.url))],
    env: { ...runtime.env, [BRIEFING]: JSON.stringify(brief(runtime, plugins)) },
  }),
};
