import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { stringify } from 'smol-toml';
import type { ReadContext } from '../api/context.ts';
import { BiteError } from '../api/errors.ts';
import type { Host, Runtime } from '../api/host.ts';
import type { Plugin } from '../api/plugin.ts';
import type { Fields } from '../api/tool.ts';
import { RunningHost } from '../host.ts';
import type { McpClient, McpOptions } from '../mcp/test-client.ts';
import { callTool, createContext } from '../pipeline/call.ts';
import { backgroundScope, type Scope } from '../pipeline/scope.ts';
import type { Product } from '../product.ts';
import { checkPlugins } from '../registry/registry.ts';

export interface TestOptions {
  /** Read this Library folder instead of a sandbox. */
  library?: string;
  /** As in `BITE_SANDBOX_FAULTS`. */
  faults?: string | readonly string[];
  /** The text of `config.toml`. */
  config?: string;
  env?: Runtime['env'];
  /** More plugins, for `call` and `fails` only: other processes cannot see them. */
  plugins?: readonly Plugin[];
  /** Plugins as the config names them, each folder or file by name, for every face and for jobs. */
  pluginPaths?: Readonly<Record<string, string>>;
  /** Share another test bite's data folder. */
  home?: string;
}

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
  /** What stdout holds, parsed. */
  readonly json: Fields;
}

/** A bite with a data folder of its own, and both faces on it. */
export interface TestBite {
  host: Host;
  home: string;
  env: Runtime['env'];
  /** Calls a tool in this process, as an MCP client that cannot be asked would. */
  call(tool: string, input?: Fields): Promise<Fields>;
  /** The error of a call that must fail. */
  fails(tool: string, input?: Fields): Promise<BiteError>;
  cli(argv: readonly string[], options?: { env?: Runtime['env']; cwd?: string }): Promise<CliResult>;
  mcp(options?: McpOptions): Promise<McpClient>;
  /** A read context of that plugin, for trying its source or its hook taps. */
  context(plugin: string): ReadContext;
  /** Replaces `config.toml`. */
  configure(toml: string): void;
  close(): Promise<void>;
}

const JOB_STOP_MS = 5000;

function environmentOf(options: TestOptions, home: string): Runtime['env'] {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('BITE_'));
  return {
    ...Object.fromEntries(inherited),
    BITE_HOME: home,
    ...(options.library ? { BITE_LIBRARY: options.library } : { BITE_SANDBOX: '1' }),
    ...(options.faults && { BITE_SANDBOX_FAULTS: [options.faults].flat().join(',') }),
    ...options.env,
  };
}

async function runProgram(
  program: string,
  argv: readonly string[],
  env: Runtime['env'],
  cwd: string | undefined,
): Promise<CliResult> {
  const child = spawn(process.execPath, [program, ...argv], { env, cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return {
    code: child.exitCode,
    stdout,
    stderr,
    get json(): Fields {
      if (!stdout) throw new Error(`bite ${argv.join(' ')} printed no JSON: ${stderr}`);
      return JSON.parse(stdout) as Fields;
    },
  };
}

export async function startTestBite(product: Product, options: TestOptions = {}): Promise<TestBite> {
  const home = options.home ?? mkdtempSync(join(tmpdir(), 'bite-test-'));
  const env = environmentOf(options, home);
  const program = fileURLToPath(new URL('bin/bite.js', product.root));
  const configure = (toml: string): void => {
    mkdirSync(home, { recursive: true });
    writeFileSync(
      join(home, 'config.toml'),
      options.pluginPaths ? `${toml}\n${stringify({ plugins: options.pluginPaths })}\n` : toml,
    );
  };
  if (options.config !== undefined || options.pluginPaths) configure(options.config ?? '');

  const plugins = [...product.plugins, ...(options.plugins ?? [])];
  checkPlugins(plugins);
  const host = await RunningHost.start({ ...product, plugins }, env);
  // With a zone of its own, the first `cli` or `mcp` call seeds the sandbox, so that its day runs by that zone's clocks.
  if (!options.env?.TZ) await host.prepare();
  const stop = new AbortController();
  const scope: Scope = {
    ...backgroundScope(stop.signal),
    caller: { face: 'mcp', client: 'bite-test-kit' },
    connection: crypto.randomUUID(),
  };
  const clients: McpClient[] = [];
  const call: TestBite['call'] = (tool, input = {}) =>
    callTool(host, tool, input, scope).then(
      // Through JSON, as every real caller gets it.
      (result) => JSON.parse(JSON.stringify(result)) as Fields,
      (error: unknown) => Promise.reject(BiteError.from(error)),
    );

  return {
    host,
    home,
    env,
    call,
    configure,
    fails: (tool, input) =>
      call(tool, input).then(
        (result) => Promise.reject(new Error(`${tool} did not fail, and gave ${JSON.stringify(result)}`)),
        (error: BiteError) => error,
      ),
    cli: (argv, more = {}) => runProgram(program, argv, { ...env, ...more.env }, more.cwd),
    context: (plugin) => createContext(host, scope).as(plugin),
    async mcp(more = {}) {
      const { connectClient } = await import('../mcp/test-client.ts');
      const client = await connectClient(program, { ...more, env: { ...env, ...more.env } });
      clients.push(client);
      return client;
    },
    async close() {
      await Promise.all(clients.map((client) => client.close()));
      if (!options.home) {
        const { jobs } = createContext(host, scope);
        const running = host.state.all<{ key: string }>("SELECT key FROM jobs WHERE state = 'running'");
        await Promise.all(running.filter(({ key }) => jobs.cancel(key)).map(({ key }) => jobs.wait(key, JOB_STOP_MS)));
      }
      stop.abort(new BiteError('cancelled', 'The test is over.'));
      await host.close();
      if (!options.home) rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
