// Runs the bundle through V8's code cache, which halves the time that bite takes to start. Node's own compile
// cache needs Node 22. The cache lies beside the bundle, so whoever can change one can change the other.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';

/** A digest of the bundle, from the build. V8 itself compares only the length of the source. */
declare const BUNDLE_DIGEST: string;

type Entries = Record<string, () => unknown>;
type Wrapper = (module: { exports: Entries }, require: NodeJS.Require, url: string) => void;

const BUNDLE = pathToFileURL(join(import.meta.dirname, 'bundle.js'));
const CACHES = new URL('cache/', BUNDLE);

/** A cache holds the functions that had run when it was made, so each kind of use has its own. */
const cacheOf = (use: string): URL => new URL(`${BUNDLE_DIGEST}-${cachedDataVersionTag()}-${use}`, CACHES);

function save(script: Script, use: string): void {
  const cache = cacheOf(use);
  if (existsSync(cache)) return;
  const draft = new URL(`${cache.href}.${process.pid}`);
  try {
    mkdirSync(CACHES, { recursive: true });
    writeFileSync(draft, script.createCachedData(), { flush: true });
    renameSync(draft, cache);
  } catch {
    // An install that the user cannot write to starts more slowly, and that is all.
  }
}

function runBundle(use: string): Entries {
  // Restored code has no counters for coverage.
  const isCached = !process.env.NODE_V8_COVERAGE;
  const cache = cacheOf(use);
  const cachedData = isCached && existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(readFileSync(BUNDLE).toString('latin1'), { filename: BUNDLE.href, cachedData });
  if (isCached && !cachedData) process.once('exit', (code) => code === 0 && save(script, use));
  const module = { exports: {} };
  (script.runInThisContext() as Wrapper)(module, createRequire(BUNDLE), BUNDLE.href);
  return module.exports;
}

let entries: Entries | undefined;

/** The exports of one of the bundle's entry points. All of them share its modules. */
export function load(entry: string): unknown {
  const [verb = ''] = /^[a-z-]+$/.exec(process.argv[2] ?? '') ?? [];
  entries ??= runBundle(entry === 'main' ? `main-${verb}` : entry);
  return entries[entry]?.();
}
