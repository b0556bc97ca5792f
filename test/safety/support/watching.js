import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const WATCHER = fileURLToPath(new URL('watcher.cjs', import.meta.url));

/** An environment in which every Node process is watched, and has a home and a temporary folder of its own. */
export function startWatching() {
  const folder = mkdtempSync(join(tmpdir(), 'bite-watched-'));
  const log = join(folder, 'log');
  const NODE_OPTIONS = `--require ${JSON.stringify(WATCHER)}`;
  const unset = { XDG_CONFIG_HOME: undefined, CODEX_HOME: undefined, CLAUDE_CONFIG_DIR: undefined };
  return {
    env: { NODE_OPTIONS, WATCHER_LOG: log, HOME: folder, TMPDIR: folder, ...unset },
    /** What was logged of one kind: `watching`, `program` or `network`. */
    seen: (kind) =>
      readFileSync(log, 'utf8')
        .trim()
        .split('\n')
        .flatMap((line) => JSON.parse(line)[kind] ?? []),
    stop: () => rmSync(folder, { recursive: true }),
  };
}
