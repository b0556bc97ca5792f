import { mkdirSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { BiteError, type Lock, type Runtime, tryLock } from '@bite/host';
import { apps, type LoadApp } from './apps.ts';
import { appDir, macDir } from './layout.ts';
import { recordSeeded, seededApps } from './seed-record.ts';
import { AppState } from './state.ts';

const RETRY_MS = 25;

/** Waits without blocking: the holder may be this very process. */
async function lock(stateDir: string): Promise<Lock> {
  for (;;) {
    const held = tryLock(join(macDir(stateDir), 'seed.lock'), 0);
    if (held) return held;
    await pause(RETRY_MS);
  }
}

async function seedApp(runtime: Runtime, name: string, load: LoadApp): Promise<void> {
  const { default: app } = await load();
  rmSync(appDir(runtime.stateDir, name), { recursive: true, force: true });
  const state = new AppState(runtime, name);
  try {
    await state.exclusively(() => app.seed?.(state));
  } finally {
    state.close();
  }
}

/** Seeds the apps that have not been. The built-in ones count only together, so a crash leaves no half. */
export async function seed(runtime: Runtime, thirdParty: Readonly<Record<string, LoadApp>>): Promise<void> {
  if (!runtime.libraryDir.startsWith(runtime.stateDir + sep)) {
    throw new Error(`The sandbox replaces only a Library of its own, not ${runtime.libraryDir}.`);
  }
  const held = await lock(runtime.stateDir);
  try {
    const seeded = [...seededApps(runtime.stateDir)];
    const missing = (list: typeof apps): [string, LoadApp][] =>
      Object.entries(list).filter(([name]) => !seeded.includes(name));
    if (seeded.length === 0) rmSync(runtime.libraryDir, { recursive: true, force: true });
    mkdirSync(runtime.libraryDir, { recursive: true, mode: 0o700 });
    for (const [name, load] of missing(apps)) {
      await seedApp(runtime, name, load);
      seeded.push(name);
    }
    for (const [name, load] of missing(thirdParty)) {
      try {
        await seedApp(runtime, name, load);
        seeded.push(name);
      } catch (error) {
        process.stderr.write(`The sandbox app of ${name} could not be set up: ${BiteError.from(error).message}\n`);
      }
    }
    recordSeeded(runtime.stateDir, seeded);
  } finally {
    held.release();
  }
}
