import type { Method } from '../api/bridge.ts';
import type { Runtime } from '../api/host.ts';
import type { Plugin } from '../api/plugin.ts';
import type { Fields } from '../api/tool.ts';

/** How to start a process that speaks the bridge protocol. */
export interface HelperCommand {
  file: string;
  args: readonly string[];
  env: Runtime['env'];
}

/** The made-up Mac, as far as the host knows it. */
export interface Sandbox {
  /** Fills `runtime.libraryDir` on first use. Safe when several processes do so at once. */
  prepare(runtime: Runtime, plugins: readonly Plugin[]): Promise<void>;
  deniesDiskAccess(runtime: Runtime): boolean;
  isRunning(runtime: Runtime, app: string): boolean;
  /** Asked at each start of a helper, so that a fault can fire once. */
  helperCommand(runtime: Runtime, plugins: readonly Plugin[]): HelperCommand;
}

export interface BridgeOptions {
  runtime: Runtime;
  plugins: readonly Plugin[];
  sandbox: Sandbox | undefined;
  onNotification(method: string, params: unknown): void;
}

export interface CallOptions {
  signal: AbortSignal;
  timeoutMs: number;
  /** Background work never launches an app and never raises a prompt. */
  background: boolean;
}

/** The pipeline has already decided that a call is allowed. Idle helpers never keep the process alive. */
export interface BridgeClient {
  /** Validates both ways and replays by effect. A write that may have happened throws with `outcomeUnknown`. */
  call(plugin: Plugin, method: Method, params: unknown, options: CallOptions): Promise<unknown>;
  /** Any method by name, unvalidated. Refuses all but a read unless `mayWrite`. */
  callRaw(method: string, params: Fields, options: CallOptions & { mayWrite: boolean }): Promise<unknown>;
  close(): Promise<void>;
}
