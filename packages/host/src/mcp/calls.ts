import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import { ElicitResultSchema, type ServerNotification, type ServerRequest } from '@modelcontextprotocol/sdk/types.js';
import type { Answer } from '../api/context.ts';
import { BiteError } from '../api/errors.ts';
import type { Fields } from '../api/tool.ts';
import type { RunningHost } from '../host.ts';
import { callTool } from '../pipeline/call.ts';
import { cleanText } from '../pipeline/clean.ts';
import { howToCheck } from '../pipeline/repeats.ts';
import type { Scope } from '../pipeline/scope.ts';

export type Request = RequestHandlerExtra<ServerRequest, ServerNotification>;

/** Clients give up at 60 s. */
const DEADLINE_MS = 50_000;

async function elicit(server: Server, message: string, timeout: number, signal: AbortSignal): Promise<Answer> {
  if (!server.getClientCapabilities()?.elicitation?.form) return 'cannot-ask';
  try {
    const params = { message, requestedSchema: { type: 'object', properties: {} } } as const;
    const { action } = await server.request({ method: 'elicitation/create', params }, ElicitResultSchema, {
      timeout,
      signal,
    });
    return action === 'accept' ? 'yes' : 'no';
  } catch {
    // Silence and failure are not consent.
    return 'no';
  }
}

function progressFor({ _meta, sendNotification }: Request): Scope['progress'] {
  const progressToken = _meta?.progressToken;
  let reported = Number.NEGATIVE_INFINITY;
  return ({ done, total, message }) => {
    // The protocol wants progress to rise with each notification.
    if (progressToken === undefined || done <= reported) return;
    reported = done;
    const params = { progressToken, progress: done, total, message: message && cleanText(message) };
    sendNotification({ method: 'notifications/progress', params }).catch(() => {});
  };
}

/** The calls of one connection: each with its own deadline, cancellation and way back to the person. */
export class Calls {
  readonly #host: RunningHost;
  readonly #server: Server;
  readonly #connection = `${process.pid}-${Date.now()}`;
  readonly #running = new Set<Promise<unknown>>();

  constructor(host: RunningHost, server: Server) {
    this.#host = host;
    this.#server = server;
  }

  /** Resolves once the calls now under way have ended. */
  settled(): Promise<unknown> {
    return Promise.allSettled(this.#running);
  }

  async call(name: string, input: Fields, request: Request): Promise<Fields> {
    const stop = new AbortController();
    const { signal } = stop;
    const scope: Scope = {
      caller: { face: 'mcp', client: this.#server.getClientVersion()?.name ?? 'mcp' },
      connection: this.#connection,
      signal,
      deadline: performance.now() + DEADLINE_MS,
      ask: (question, withinMs) => elicit(this.#server, question, withinMs, signal),
      progress: progressFor(request),
    };
    const cancel = (): void => stop.abort(new BiteError('cancelled', 'The call was cancelled.'));
    if (request.signal.aborted) cancel();
    request.signal.addEventListener('abort', cancel);

    const running = callTool(this.#host, name, input, scope);
    this.#running.add(running);
    let timer: NodeJS.Timeout | undefined;
    const overdue = new Promise<never>((_resolve, reject) => {
      timer = setTimeout(() => {
        stop.abort(this.#timeout(name));
        reject(signal.reason);
      }, DEADLINE_MS);
    });
    try {
      return await Promise.race([running, overdue]);
    } finally {
      clearTimeout(timer);
      this.#running.delete(running);
    }
  }

  #timeout(name: string): BiteError {
    const tool = this.#host.findTool(name)?.tool;
    const fix = tool && tool.effect !== 'read' ? howToCheck(tool) : 'Ask for less, or try again.';
    return new BiteError('timeout', `${name} did not finish within ${DEADLINE_MS / 1000} s.`, { fix });
  }
}
