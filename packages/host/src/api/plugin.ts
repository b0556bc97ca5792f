import type { z } from 'zod';
import type { Bridge } from './bridge.ts';
import type { Command } from './command.ts';
import type { ReadContext } from './context.ts';
import type { Host } from './host.ts';
import type { Job } from './job.ts';
import type { Place } from './place.ts';
import type { Source } from './source.ts';
import type { Awaitable, Tool } from './tool.ts';

export const API_VERSION = 1;

/** An MCP resource, whose content is the result of a read tool called with no arguments. */
export interface Resource {
  uri: string;
  description: string;
  tool: string;
}

export interface Prompt {
  name: string;
  description: string;
  text: string;
}

export interface PlaceOptions {
  /** An app that has never been asked for its places is asked now. */
  mayAsk?: boolean;
}

export interface Plugin {
  api: typeof API_VERSION;
  /** The app's name in `search`, `--tools` and `disabled_apps`, and its CLI topic. */
  name: string;
  description: string;
  tools: readonly Tool[];
  commands?: readonly Command[];
  /** Descriptions for CLI topics other than the plugin's name. */
  topics?: Readonly<Record<string, string>>;
  /** Its keys in `config.toml`. A third party's keys begin with the plugin's name. */
  settings?: z.ZodObject;
  bridge?: Bridge;
  /** All of its accounts and containers, hidden ones too. Cheap: a search calls it, so it sends no Apple Event if it can. */
  places?(context: ReadContext, options?: PlaceOptions): Awaitable<readonly Place[]>;
  source?: Source;
  jobs?: readonly Job[];
  resources?: readonly Resource[];
  prompts?: readonly Prompt[];
  /** A sentence or two for the MCP server's instructions. */
  instructions?: string;
  /** Taps hooks. It runs at every start, so it does nothing else. */
  setup?(host: Host): void;
}

export const definePlugin = (plugin: Plugin): Plugin => plugin;
