import type { HostConfig } from '../config/schema.ts';
import type { ReadContext } from './context.ts';
import type { Hooks } from './hooks.ts';
import type { Place } from './place.ts';
import type { Plugin } from './plugin.ts';
import type { CrawlRequest } from './source.ts';
import type { Tool } from './tool.ts';

/** Where this process reads and keeps things. */
export interface Runtime {
  /** `unsupported`: off macOS, with neither a Library nor the sandbox. No tool runs then. */
  mode: 'mac' | 'library' | 'sandbox' | 'unsupported';
  /** The data folder, which holds the config and the helper. */
  dataDir: string;
  /** Beneath it: the index and the state of this Mac, this Library or the sandbox. */
  stateDir: string;
  /** The folder that holds `Mail`, `Messages` and `Group Containers`. */
  libraryDir: string;
  /** The environment that decides all of this. Child processes get it too. */
  env: Readonly<Record<string, string | undefined>>;
}

export interface Host extends Runtime {
  readonly version: string;
  readonly hooks: Hooks;
  /** The plugins that are turned on. */
  readonly plugins: readonly Plugin[];
  /** Third-party plugins that did not load. */
  readonly brokenPlugins: readonly { name: string; message: string }[];
  readonly config: HostConfig;
  /** A tool that can be called now, with its plugin's name. */
  findTool(name: string): { plugin: string; tool: Tool } | undefined;
  /** Only opening a file tells a missing Full Disk Access. Safe on a database that `openReadOnly` has open. */
  fileAccess(path: string): 'readable' | 'denied' | 'absent';
  /** Whether the app of this name is open, as of a few seconds ago. It needs no helper and launches nothing. */
  isRunning(app: string): Promise<boolean>;
  isHidden(place: Place): boolean;
  /** Runs the source of the context's plugin, and fires `ingest` for each batch. */
  crawl(request: CrawlRequest, context: ReadContext): Promise<void>;
}
