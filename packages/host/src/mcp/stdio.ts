import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { BiteError } from '../api/errors.ts';
import type { RunningHost } from '../host.ts';
import { createContext } from '../pipeline/call.ts';
import { backgroundScope } from '../pipeline/scope.ts';
import { createServer } from './server.ts';

const MOST_REQUEST_BYTES = 16 * 1024 * 1024;
/** For calls under way when the client hangs up. */
const GRACE_MS = 3000;

/** Serves MCP until stdin closes. `output` is the real stdout, which nothing else may reach. */
export async function serveStdio(host: RunningHost, output: Writable): Promise<void> {
  const log = (error: unknown): void => console.error(`bite: ${BiteError.from(error).message}`);
  const stopUpkeep = new AbortController();
  let serving = false;
  const startUpkeep = (): void => {
    const context = createContext(host, backgroundScope(stopUpkeep.signal));
    // Looking at jobs resumes those whose worker died.
    context.jobs.list();
    host.hooks.serve.call(context);
  };
  const { server, calls } = createServer(host, () => {
    if (!serving) sleep(0).then(startUpkeep).catch(log);
    serving = true;
  });
  server.onerror = log;
  // One plugin's stray promise must not end the connection for all.
  process.on('unhandledRejection', log);

  await new Promise<void>((resolve, reject) => {
    server.onclose = resolve;
    process.stdin.once('end', resolve);
    process.once('SIGTERM', () => resolve()).once('SIGINT', () => resolve());
    server
      .connect(new StdioServerTransport(process.stdin, output, { maxBufferSize: MOST_REQUEST_BYTES }))
      .catch(reject);
  });
  await Promise.race([
    sleep(0)
      .then(() => calls.settled())
      .then(() => sleep(0)),
    sleep(GRACE_MS),
  ]);
  stopUpkeep.abort(new BiteError('cancelled', 'The server is closing.'));
  await server.close();
}
