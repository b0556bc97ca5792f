// For the tests of plugins that have a sandbox app.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Runtime } from '@bite/host';
import type { SandboxApp, Simulation } from './app.ts';
import { type Dictionary, termsMissingFrom } from './jxa/dictionary.ts';
import type { ScriptableApp } from './jxa/model.ts';
import { AppState } from './state.ts';

type Sandbox = Pick<Runtime, 'stateDir' | 'libraryDir' | 'env'>;

/** How many Apple Events an app has had since the sandbox was made. */
export function appleEvents(sandbox: Sandbox, app: string): number {
  const state = new AppState(sandbox, app);
  try {
    return state.appleEvents;
  } finally {
    state.close();
  }
}

/** Starts an app in this process, over a seeded sandbox's data. Close `mac` afterwards. */
export async function startApp(
  sandbox: Sandbox,
  name: string,
  app: SandboxApp,
): Promise<Simulation & { mac: AppState }> {
  const mac = new AppState(sandbox, name);
  return { ...(await app.start?.(mac)), mac };
}

/**
 * The terms that a simulated app declares and the real app's dictionary lacks, or undefined without
 * `BITE_TEST_DATA/vocabulary/<name>.json`.
 */
export function termsNotInDictionary(name: string, app: ScriptableApp): string[] | undefined {
  const path = join(process.env.BITE_TEST_DATA ?? '', 'vocabulary', `${name}.json`);
  return existsSync(path) ? termsMissingFrom(JSON.parse(readFileSync(path, 'utf8')) as Dictionary, app) : undefined;
}
