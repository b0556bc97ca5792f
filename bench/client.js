// A bare MCP client over stdio. It validates nothing, so that it costs every server the same.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

/** A program's command line and environment, as `{ file, args, env, cwd }`, with more arguments. */
const start = ({ file, args = [], env, cwd }, more, stdin) =>
  spawn(file, [...args, ...more], { env, cwd, stdio: [stdin, 'pipe', 'pipe'] });

/** Runs a program to its end, and gives what it printed. */
export async function runProgram(program, args) {
  const child = start(program, args, 'ignore');
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  if (child.exitCode !== 0)
    throw new Error(`${program.file} ${args.join(' ')} failed: ${stderr}${stdout}`.slice(0, 2000));
  return stdout;
}

export class Client {
  /** All that the server has written to stderr. */
  log = '';
  #child;
  #exited;
  #waiting = new Map();
  #lastId = 0;

  static async connect(program, args) {
    const client = new Client(start(program, args, 'pipe'));
    const clientInfo = { name: 'bite-bench', version: '1' };
    await client.request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
    client.#send({ method: 'notifications/initialized' });
    return client;
  }

  constructor(child) {
    this.#child = child;
    child.stderr.on('data', (chunk) => (this.log += chunk));
    createInterface({ input: child.stdout }).on('line', (line) => {
      const message = JSON.parse(line);
      if (!message.method) this.#waiting.get(message.id)?.(message);
    });
    this.#exited = once(child, 'exit').then(() => {
      for (const settle of this.#waiting.values()) settle({ error: { message: `The server exited. ${this.log}` } });
    });
  }

  get pid() {
    return this.#child.pid;
  }

  async request(method, params) {
    const id = ++this.#lastId;
    const reply = new Promise((resolve) => this.#waiting.set(id, resolve));
    this.#send({ id, method, params });
    const { result, error } = await reply;
    this.#waiting.delete(id);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async call(name, input = {}) {
    const { isError, content, structuredContent } = await this.request('tools/call', { name, arguments: input });
    if (isError) throw new Error(`${name}: ${content[0].text}`);
    return structuredContent;
  }

  async close() {
    this.#child.kill();
    await this.#exited;
  }

  #send(message) {
    this.#child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }
}
