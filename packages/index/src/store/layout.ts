import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Runtime } from '@bite/host';
import { sizeOf } from '@bite/kit/disk-size';

/** Spotlight skips a folder whose name ends like this. */
const NO_INDEX = '.noindex';
const DISCARDED = 'index-discarded-';
/** The mark by which backup programs other than Time Machine know data that can be made again. */
const CACHE_TAG = 'Signature: 8a477f597d28d172789f06886806bc55\n';

/** Differs once a file has been replaced, for as long as the old one is held open. */
export const inodeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.ino;

/** Where the index keeps its files. All of `folder` is derived; the choices and the locks outlive it. */
export class Layout {
  readonly folder: string;
  readonly catalog: string;
  readonly segments: string;
  readonly choices: string;
  /** What the earlier program of this name was told to forget, in a layout that is not published. */
  readonly purgeScopes: string;
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.folder = join(runtime.stateDir, `index${NO_INDEX}`);
    this.catalog = join(this.folder, 'catalog.sqlite');
    this.segments = join(this.folder, 'segments');
    this.choices = join(runtime.stateDir, 'index-choices.sqlite');
    this.purgeScopes = join(runtime.dataDir, 'purge-scopes.json');
  }

  lock(...name: string[]): string {
    return join(this.#runtime.stateDir, 'index-locks', name.map(encodeURIComponent).join('+'));
  }

  create(): void {
    mkdirSync(this.segments, { recursive: true, mode: 0o700 });
    const tag = join(this.folder, 'CACHEDIR.TAG');
    if (existsSync(tag)) return;
    writeFileSync(tag, CACHE_TAG, { mode: 0o600 });
    if (this.#runtime.mode !== 'mac') return;
    const { spawn } = process.getBuiltinModule('node:child_process');
    spawn('/usr/bin/tmutil', ['addexclusion', this.folder], { stdio: 'ignore', detached: true })
      .on('error', (error) => console.error(`bite: Time Machine may back up the index: ${error.message}`))
      .unref();
  }

  /** The rename makes it go all at once for every other process. */
  discard(): void {
    try {
      renameSync(this.folder, join(this.#runtime.stateDir, `${DISCARDED}${randomUUID()}${NO_INDEX}`));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    }
    this.removeDiscarded();
  }

  removeDiscarded(): void {
    for (const name of readdirSync(this.#runtime.stateDir).filter((entry) => entry.startsWith(DISCARDED))) {
      rmSync(join(this.#runtime.stateDir, name), { recursive: true, force: true });
    }
  }

  bytes(): number {
    return sizeOf(this.folder);
  }
}
