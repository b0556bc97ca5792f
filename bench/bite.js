// bite on one Library, with a data folder of its own, run as its users do.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Client, runProgram } from './client.js';
import { readAll, warmUpEnvelope } from './library.js';
import { elapsed } from './measure.js';
import { memoryOf, sizeOnDisk, watchMemory } from './resources.js';

/** Without the shell's other variables, some of which make every start of Node slower and so flatter a ratio. */
export const biteProgram = (env) => ({
  file: process.execPath,
  args: [join(import.meta.dirname, '../bin/bite.js')],
  env: Object.fromEntries(Object.entries(env).filter(([name]) => /^(BITE_.*|PATH|TZ)$/.test(name))),
});

export async function untilEnded(pid) {
  while (memoryOf(pid) > 0) await pause(20);
}

export class Bite {
  /** Of the last build: `{ ms, peakMemory, rows }`. */
  built;
  #home;
  #library;
  program;

  constructor(library, home) {
    this.#home = home;
    this.#library = library;
    this.program = biteProgram({ PATH: process.env.PATH, TZ: 'UTC', BITE_HOME: home, BITE_LIBRARY: library });
  }

  connect() {
    return Client.connect(this.program, ['mcp']);
  }

  async cli(...args) {
    return JSON.parse(await runProgram(this.program, [...args, '--json']));
  }

  /** From nothing, until the worker has ended. */
  async build() {
    this.remove();
    let stopWatching;
    const ms = await elapsed(async () => {
      const { pid } = await this.cli('index', 'rebuild', '--app', 'mail');
      stopWatching = watchMemory(pid);
      await untilEnded(pid);
    });
    const peakMemory = stopWatching();
    const status = await this.cli('index', 'status');
    if (status.crawl.state.state !== 'done' || !status.fts_indexed) {
      throw new Error(`The index was not built: ${JSON.stringify(status)}`);
    }
    return (this.built = { ms, peakMemory, rows: status.total });
  }

  /** For after a while in which the system may have dropped these files from its cache. */
  warmUp() {
    readAll(this.#home);
    warmUpEnvelope(this.#library);
  }

  indexSize() {
    return sizeOnDisk(this.#home);
  }

  remove() {
    rmSync(this.#home, { recursive: true, force: true });
    this.built = undefined;
  }
}
