import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { startBite } from 'bite/testing';

/** A bite whose HOME is a fresh folder. Unless `sandbox`, it reads an empty Library, which is quicker. */
export async function startAtHome({ sandbox = false, env, ...options } = {}) {
  const home = mkdtempSync(join(tmpdir(), 'bite-home-'));
  const unset = { XDG_CONFIG_HOME: undefined, CODEX_HOME: undefined, CLAUDE_CONFIG_DIR: undefined };
  const bite = await startBite({
    ...(!sandbox && { library: home }),
    ...options,
    env: { HOME: home, ...unset, ...env },
  });
  const path = (name) => join(home, name);
  return {
    ...bite,
    path,
    read: (name) => readFileSync(path(name), 'utf8'),
    write(name, text) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), text);
    },
    async close() {
      await bite.close();
      rmSync(home, { recursive: true });
    },
  };
}
