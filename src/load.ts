// Runs the build's scripts through V8's code cache, which halves the time that bite takes to start. Node's own
// compile cache needs Node 22. The cache lies beside the scripts, so whoever can change one can change the other.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';

/** A digest of the scripts, from the build. V8 itself compares only the length of the source. */
declare const BUILD_DIGEST: string;

type Entries = Record<string, () => unknown>;
type Wrapper = (module: { exports: unknown }, require: (name: string) => unknown, url: string) => void;

const LIBRARY_PREFIX = 'library-';
const CACHES = join(import.meta.dirname, 'cache');
const CACHE_PREFIX = `${BUILD_DIGEST}-${cachedDataVersionTag()}`;

const installed = createRequire(join(import.meta.dirname, 'bundle.js'));
const libraries = new Map<string, unknown>();
const uncached = new Map<string, Script>();

function saveCaches(): void {
  try {
    mkdirSync(CACHES, { recursive: true });
    for (const [cache, script] of uncached) {
      if (existsSync(cache)) continue;
      writeFileSync(`${cache}.${process.pid}`, script.createCachedData(), { flush: true });
      renameSync(`${cache}.${process.pid}`, cache);
    }
  } catch {
    // An install that the user cannot write to starts more slowly, and that is all.
  }
}

/** A cache holds the functions that had run when it was made, so each kind of use has its own. */
function runScript(name: string, use: string): unknown {
  const file = pathToFileURL(join(import.meta.dirname, `${name}.js`));
  const cache = join(CACHES, `${CACHE_PREFIX}-${use}`);
  // Restored code has no counters for coverage.
  const isCached = !process.env.NODE_V8_COVERAGE;
  const cachedData = isCached && existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(readFileSync(file).toString('latin1'), { filename: file.href, cachedData });
  if (isCached && !cachedData) {
    if (uncached.size === 0) process.once('exit', (code) => code === 0 && saveCaches());
    uncached.set(cache, script);
  }
  const module = { exports: {} };
  (script.runInThisContext() as Wrapper)(module, requireFromScript, file.href);
  return module.exports;
}

function requireFromScript(name: string): unknown {
  if (!name.startsWith(LIBRARY_PREFIX)) return installed(name);
  if (!libraries.has(name)) libraries.set(name, runScript(name, name));
  return libraries.get(name);
}

let entries: Entries | undefined;

/** The exports of one of the bundle's entry points. All of them share its modules. */
export function load(entry: string): unknown {
  const [verb = ''] = /^[a-z-]+$/.exec(process.argv[2] ?? '') ?? [];
  entries ??= runScript('bundle', entry === 'main' ? `main-${verb}` : entry) as Entries;
  return entries[entry]?.();
}
