import { BiteError } from '@bite/host';
import { importFile } from '@bite/host/import-file';
import { shareApi } from '@bite/host/share-api';
import type { Mac, SandboxApp, Simulation } from '../app.ts';
import { apps } from '../apps.ts';
import { AppState } from '../state.ts';
import type { Briefing } from './briefing.ts';

export interface RunningApp extends Simulation {
  state: AppState;
}

/** Gives the function that starts each app on its first use. */
export function runningApps(briefing: Briefing, notify: Mac['notify']): (name: string) => Promise<RunningApp> {
  const started = new Map<string, RunningApp>();
  return async (name) => {
    const running = started.get(name);
    if (running) return running;
    const module = briefing.modules[name];
    if (module) shareApi(new URL('..', import.meta.url));
    const loaded = await (module ? (importFile(module) as Promise<{ default: SandboxApp }>) : apps[name]?.());
    if (!loaded) {
      throw new BiteError('app_unavailable', `The plugin ${name} has nothing to stand in for its app in the sandbox.`, {
        fix: 'Name a module as `bridge.sandbox` in the plugin.',
      });
    }
    const state = new AppState({ ...briefing, env: process.env }, name, notify);
    const app = { ...(await loaded.default.start?.(state)), state };
    started.set(name, app);
    return app;
  };
}
