import type { z } from 'zod';
import type { WriteContext } from './context.ts';
import type { Plugin } from './plugin.ts';
import type { Awaitable, CliSpec, Fields } from './tool.ts';

export interface Terminal {
  /** The caller wants JSON alone on stdout. */
  readonly json: boolean;
  /** A line for the person, on stderr. */
  say(line: string): void;
  setExitCode(code: number): void;
  /** Throws `config_error` unless this text would be a valid config file. */
  checkConfig(toml: string): void;
  /** Drops what is stored about anything that the config just saved hides, without waiting for the next call. */
  applyConfig(): Promise<void>;
  /** Loads the plugin in a folder or a package without adding it. Throws unless it would fit beside the others. */
  tryPlugin(location: string): Promise<Plugin>;
  /** Cancels every job of a state folder, this one or another, and gives their number once they have ended. */
  stopJobs(stateDir: string): Promise<number>;
  /** Calls any helper method by name, unchecked, as `bite helper raw` does. A write needs `confirmed`. */
  callHelper(method: string, params: Fields, confirmed: boolean): Promise<unknown>;
}

/**
 * A verb that is no tool, so that no agent can reach it over MCP. It runs on any platform and with
 * a broken config, which it may be there to mend. What it returns is printed like a tool's result.
 */
export interface Command<I extends z.ZodObject = z.ZodObject> {
  description: string;
  input: I;
  cli: CliSpec<keyof I['shape'] & string> & { verb: string };
  run(input: z.output<I>, context: WriteContext, terminal: Terminal): Awaitable<Fields | string | undefined>;
}

export const defineCommand = <I extends z.ZodObject>(command: Command<I>): Command<I> => command;
