import { closeSync, mkdirSync, openSync, statSync } from 'node:fs';
import { AsyncSeriesBailHook, AsyncSeriesHook, SyncHook } from 'tapable';
import type { ReadContext } from './api/context.ts';
import { BiteError } from './api/errors.ts';
import type { Hooks } from './api/hooks.ts';
import type { Host, Runtime } from './api/host.ts';
import type { Place } from './api/place.ts';
import type { Plugin } from './api/plugin.ts';
import type { CrawlRequest } from './api/source.ts';
import type { Tool } from './api/tool.ts';
import type { BridgeClient, Sandbox } from './bridge/contract.ts';
import { ConfigFile, configuredPlugins } from './config/file.ts';
import type { Config } from './config/parse.ts';
import { crawl } from './pipeline/crawl.ts';
import { Hiding } from './pipeline/hiding.ts';
import { isOn, type Limits, refusalOf } from './pipeline/policy.ts';
import type { Product } from './product.ts';
import { Registry } from './registry/registry.ts';
import { resolveRuntime } from './runtime.ts';
import { hasProcess } from './storage/process.ts';
import { isBeingRead } from './storage/sqlite.ts';
import { State } from './storage/state.ts';

const createHooks = (): Hooks => ({
  beforeCall: new AsyncSeriesHook(['call']),
  afterCall: new AsyncSeriesHook(['call', 'result']),
  beforeCommit: new AsyncSeriesHook(['change']),
  afterCommit: new AsyncSeriesHook(['change', 'outcome']),
  ingest: new AsyncSeriesHook(['ingest', 'context']),
  search: new AsyncSeriesBailHook(['query', 'context']),
  refresh: new AsyncSeriesHook(['app', 'context']),
  findPeople: new AsyncSeriesBailHook(['who', 'context']),
  nameHandles: new AsyncSeriesBailHook(['handles', 'context']),
  doctor: new AsyncSeriesHook(['report', 'context']),
  purge: new AsyncSeriesHook(['context', 'isGone']),
  notification: new SyncHook(['method', 'params']),
  serve: new SyncHook(['context']),
  close: new AsyncSeriesHook([]),
});

/** One process's plugins, config and shared resources. Plugins see it as `Host`. */
export class RunningHost implements Host {
  readonly mode: Runtime['mode'];
  readonly dataDir: string;
  readonly stateDir: string;
  readonly libraryDir: string;
  readonly env: Runtime['env'];
  readonly version: string;
  readonly product: Product;
  readonly hooks: Hooks = createHooks();
  readonly brokenPlugins: { name: string; message: string }[] = [];
  readonly registry: Registry;
  readonly state: State;
  readonly hiding = new Hiding(this);
  limits: Limits = {};
  #configFile: ConfigFile | undefined;
  #sandbox: Sandbox | undefined;
  #prepared: Promise<void> | undefined;
  #bridge: Promise<BridgeClient> | undefined;

  private constructor(product: Product, runtime: Runtime) {
    this.mode = runtime.mode;
    this.dataDir = runtime.dataDir;
    this.stateDir = runtime.stateDir;
    this.libraryDir = runtime.libraryDir;
    this.env = runtime.env;
    this.version = product.version;
    this.product = product;
    this.registry = new Registry(product.plugins);
    this.state = new State(runtime.stateDir);
  }

  /** A built-in plugin that fails to set up stops the start. A third party's is reported, and the rest work. */
  static async start(product: Product, env: Runtime['env']): Promise<RunningHost> {
    const host = new RunningHost(product, resolveRuntime(env));
    for (const plugin of product.plugins) host.#setUp(plugin);
    for (const [name, location] of Object.entries(configuredPlugins(host))) {
      try {
        const { importPlugin } = await import('./registry/third-party.ts');
        const plugin = await importPlugin(name, location, host, product.root);
        host.registry.add(plugin);
        host.#setUp(plugin);
      } catch (error) {
        host.brokenPlugins.push({ name, message: BiteError.from(error).message });
      }
    }
    return host;
  }

  #setUp(plugin: Plugin): void {
    try {
      plugin.setup?.(this);
    } catch (error) {
      this.registry.remove(plugin);
      throw new BiteError(
        'plugin_error',
        `The plugin "${plugin.name}" failed to set up: ${BiteError.from(error).message}`,
      );
    }
  }

  get configFile(): ConfigFile {
    this.#configFile ??= new ConfigFile(this, this.registry.plugins);
    return this.#configFile;
  }

  get config(): Config {
    return this.configFile.current;
  }

  get plugins(): readonly Plugin[] {
    return this.registry.plugins.filter((plugin) => isOn(this, plugin));
  }

  findTool(name: string): { plugin: string; tool: Tool } | undefined {
    const entry = this.registry.tools.get(name);
    return entry && !refusalOf(this, entry) ? { plugin: entry.plugin.name, tool: entry.tool } : undefined;
  }

  fileAccess(path: string): 'readable' | 'denied' | 'absent' {
    if (path.startsWith(this.libraryDir) && this.#sandbox?.deniesDiskAccess(this)) return 'denied';
    try {
      if (isBeingRead(path)) statSync(path);
      else closeSync(openSync(path, 'r'));
      return 'readable';
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT' || code === 'ENOTDIR') return 'absent';
      if (code === 'EPERM' || code === 'EACCES') return 'denied';
      throw error;
    }
  }

  async isRunning(app: string): Promise<boolean> {
    return this.#sandbox ? this.#sandbox.isRunning(this, app) : hasProcess(app);
  }

  isHidden(place: Place): boolean {
    return this.hiding.isHidden(place);
  }

  crawl(request: CrawlRequest, context: ReadContext): Promise<void> {
    return crawl(request, context);
  }

  /** Makes the folders and the sandbox, which listing tools does not need. */
  prepare(): Promise<void> {
    this.#prepared ??= this.#prepare().catch((error: unknown) => {
      this.#prepared = undefined;
      throw error;
    });
    return this.#prepared;
  }

  async #prepare(): Promise<void> {
    if (this.mode === 'unsupported') return;
    mkdirSync(this.stateDir, { recursive: true, mode: 0o700 });
    if (this.mode !== 'sandbox') return;
    this.#sandbox = await this.product.loadSandbox();
    await this.#sandbox.prepare(this, this.registry.plugins);
  }

  bridge(): Promise<BridgeClient> {
    this.#bridge ??= import('./bridge/client.ts').then(({ createBridgeClient }) =>
      createBridgeClient({
        runtime: this,
        plugins: this.registry.plugins,
        sandbox: this.#sandbox,
        onNotification: (method, params) => this.hooks.notification.call(method, params),
      }),
    );
    return this.#bridge;
  }

  async close(): Promise<void> {
    try {
      await this.hooks.close.promise();
    } finally {
      await (await this.#bridge)?.close();
      this.state.close();
    }
  }
}
