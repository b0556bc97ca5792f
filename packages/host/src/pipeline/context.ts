import type { z } from 'zod';
import type { Method } from '../api/bridge.ts';
import type { Answer, Caller, WriteContext } from '../api/context.ts';
import type { Effect } from '../api/effect.ts';
import { BiteError } from '../api/errors.ts';
import type { Jobs, Progress } from '../api/job.ts';
import type { Place } from '../api/place.ts';
import type { Plugin } from '../api/plugin.ts';
import type { Batch } from '../api/source.ts';
import type { Fields } from '../api/tool.ts';
import type { CallOptions } from '../bridge/contract.ts';
import type { RunningHost } from '../host.ts';
import { JobControl } from '../jobs/control.ts';
import { readOnlyRefusal, unsupportedPlatform } from './policy.ts';
import type { Rights, Scope } from './scope.ts';

/** Time kept back from a call's deadline, so that an inner time-out can still be reported as what it is. */
const MARGIN_MS = 2000;

/** What the contexts of one step share, whichever plugin they belong to. */
export interface Step {
  host: RunningHost;
  scope: Scope;
  rights: Rights;
  callTool: (name: string, input: Fields, from: CallContext) => Promise<Fields>;
  /** A native write has succeeded, so a later failure does not mean that nothing happened. */
  wrote?: boolean;
  kept?: unknown;
}

/** Every context is this class. What the types forbid a read, `rights` forbid it at run time. */
export class CallContext implements WriteContext {
  readonly step: Step;
  readonly plugin: Plugin | undefined;

  constructor(step: Step, plugin: Plugin | undefined) {
    this.step = step;
    this.plugin = plugin;
  }

  get host(): RunningHost {
    return this.step.host;
  }

  get caller(): Caller {
    return this.step.scope.caller;
  }

  get signal(): AbortSignal {
    return this.step.scope.signal;
  }

  get jobs(): Jobs {
    return new JobControl(this.host, this.step.rights, this);
  }

  timeLeft(): number {
    return Math.max(0, this.step.scope.deadline - MARGIN_MS - performance.now());
  }

  as(name: string): this {
    const plugin = this.host.registry.plugins.find((candidate) => candidate.name === name);
    if (!plugin) throw new BiteError('app_unavailable', `There is no plugin called "${name}".`);
    return new CallContext(this.step, plugin) as this;
  }

  /** The same caller and plugin, in a step of its own. */
  withRights(rights: Rights): CallContext {
    const { host, scope, callTool } = this.step;
    return new CallContext({ host, scope, callTool, rights }, this.plugin);
  }

  readOnly(): CallContext {
    return this.withRights({});
  }

  async call<P extends z.ZodObject, R extends z.ZodType>(
    method: Method<Effect, P, R>,
    params: z.input<P>,
  ): Promise<z.output<R>> {
    const { plugin, host } = this;
    // Looked up by name, so that a copy relabelled as a read gains nothing.
    const declared = plugin?.bridge?.methods.find(({ name }) => name === method.name);
    if (!plugin || !declared)
      throw new BiteError('plugin_error', `The plugin "${plugin?.name}" declares no method ${method.name}.`);
    host.configFile.refresh();
    if (declared.effect !== 'read') this.#checkWrite(declared);
    const result = await (await host.bridge()).call(plugin, declared, params, this.bridgeOptions());
    if (declared.effect !== 'read') this.step.wrote = true;
    return result as z.output<R>;
  }

  bridgeOptions(): CallOptions {
    const { host, signal } = this;
    if (host.mode === 'unsupported') throw unsupportedPlatform();
    if (host.mode === 'library') {
      throw new BiteError('app_unavailable', `This needs the running app, and a copied Library has only its stores.`);
    }
    signal.throwIfAborted();
    return { signal, timeoutMs: this.#waitMs(), background: this.caller.face === 'background' };
  }

  #waitMs(): number {
    return Math.min(this.host.config.timeout_secs * 1000, this.timeLeft());
  }

  #checkWrite({ name, effect }: Method): void {
    const { rights } = this.step;
    const refuse = (reason: string): never => {
      throw new BiteError('plugin_error', `The plugin "${this.plugin?.name}" may not call ${name} ${reason}.`);
    };
    if (rights.changes !== 'apple') refuse("outside the commit of a tool that changes Apple's data");
    if (effect === 'send' && !rights.send) refuse('without a plan that says what goes out');
    if (effect === 'destroy' && !rights.destroy) refuse('without a confirm');
    const refusal = readOnlyRefusal(this.host);
    if (refusal) throw refusal;
  }

  callTool(name: string, input: Fields = {}): Promise<Fields> {
    return this.step.callTool(name, input, this);
  }

  settings<S extends z.ZodObject>(_declared: S): z.output<S> {
    return this.host.config as z.output<S>;
  }

  visible<P extends Place>(places: readonly P[]): Promise<readonly P[]> {
    this.host.configFile.refresh();
    return this.host.hiding.visible(places, this.plugin?.name ?? '', this.readOnly());
  }

  ask(question: string): Promise<Answer> {
    return this.step.scope.ask(question, this.caller.face === 'mcp' ? this.#waitMs() : Number.POSITIVE_INFINITY);
  }

  progress(progress: Progress): void {
    this.step.scope.progress(progress);
  }

  async ingest(batch: Batch): Promise<void> {
    const { plugin, host } = this;
    if (!this.step.rights.changes)
      throw new BiteError('plugin_error', `The plugin "${plugin?.name}" may ingest only in a commit.`);
    if (!plugin?.source) return;
    const { route } = await plugin.source.access(this);
    await host.hooks.ingest.promise({ app: plugin.name, route, batch }, this);
  }

  keep(facts: unknown): void {
    this.step.kept = facts;
  }
}
