import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { BiteError } from '../api/errors.ts';
import type { Runtime } from '../api/host.ts';
import type { Plugin } from '../api/plugin.ts';
import { type Config, configError, parseConfig, parseToml } from './parse.ts';
import { hostConfig } from './schema.ts';

const MOST_BYTES = 1024 * 1024;

const pathOf = (runtime: Runtime): string => join(runtime.dataDir, 'config.toml');

function readText(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return '';
  if (stats.size > MOST_BYTES) throw configError(path, 'the file is over 1 MB.');
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw configError(path, `cannot be read as UTF-8 text (${BiteError.from(error).message}).`);
  }
}

/** The plugins that the config names. They load before it is checked, since they add keys to it. */
export function configuredPlugins(runtime: Runtime): Record<string, string> {
  try {
    return hostConfig.shape.plugins.parse(parseToml(readText(pathOf(runtime)), pathOf(runtime)).plugins);
  } catch {
    // The full check reports it, at every call.
    return {};
  }
}

/** `config.toml`, reread when it changes. While it is invalid nothing runs, since it may hide things. */
export class ConfigFile {
  readonly #runtime: Runtime;
  readonly #plugins: readonly Plugin[];
  readonly #path: string;
  #stamp: string | undefined;
  #loaded: Config | BiteError | undefined;
  onChange: (() => void) | undefined;

  constructor(runtime: Runtime, plugins: readonly Plugin[]) {
    this.#runtime = runtime;
    this.#plugins = plugins;
    this.#path = pathOf(runtime);
    this.refresh();
  }

  get ifValid(): Config | undefined {
    return this.#loaded instanceof BiteError ? undefined : this.#loaded;
  }

  get current(): Config {
    const config = this.ifValid;
    if (!config) throw this.#loaded;
    return config;
  }

  refresh(): void {
    const stats = statSync(this.#path, { throwIfNoEntry: false });
    const stamp = stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : '';
    if (stamp === this.#stamp) return;
    const hasGone = !stats && this.#stamp !== undefined;
    this.#stamp = stamp;
    try {
      // Falling back to the defaults would show what it hid, as after an uninstall or in the middle of a save.
      if (hasGone) {
        throw new BiteError('config_error', `${this.#path} has gone.`, {
          fix: 'Put it back, or restart this program.',
        });
      }
      this.#loaded = this.#withVariables(this.check(readText(this.#path)));
    } catch (error) {
      this.#loaded = BiteError.from(error);
    }
    this.onChange?.();
  }

  check(text: string): Config {
    return parseConfig(text, this.#path, this.#plugins);
  }

  #withVariables(config: Config): Config {
    const timeout = this.#runtime.env.BITE_TIMEOUT_SECS;
    if (!timeout) return config;
    const seconds = hostConfig.shape.timeout_secs.safeParse(Number(timeout));
    if (seconds.success) return { ...config, timeout_secs: seconds.data };
    throw new BiteError('config_error', `BITE_TIMEOUT_SECS is "${timeout}", not a number of seconds up to a day.`);
  }
}
