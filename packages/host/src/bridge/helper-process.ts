import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { BiteError } from '../api/errors.ts';
import type { Fields } from '../api/tool.ts';
import { afterAwake } from './awake-timer.ts';
import type { BridgeOptions, HelperCommand } from './contract.ts';
import type { Deadline } from './deadline.ts';
import { type Deferred, deferred } from './deferred.ts';
import { badReply, REINSTALL, withOutcome } from './failures.ts';
import { lineOf, readLines } from './lines.ts';
import { envelope, type Hello, hello, type Outcome, outcome, PROTOCOL_VERSION, parseJson } from './protocol.ts';

const HELLO_MS = 15_000;
const GOODBYE_MS = 2000;
const LAST_WORDS = 400;

/** A stuck helper does not notice that its stdin has closed. */
const running = new Set<ChildProcessWithoutNullStreams>();
process.once('exit', () => running.forEach((child) => child.kill('SIGKILL')));

const unsent = (why: string): BiteError =>
  new BiteError('helper_exited_unsent', `${why} Nothing was done.`, { fix: 'Try again, or run `bite doctor`.' });

/** One running helper: its handshake, and its requests matched to replies. */
export class HelperProcess {
  /** The keys of the scripts that it has compiled. */
  readonly scripts = new Set<string>();
  /** Called if it started and then ended unasked. */
  onCrash: (() => void) | undefined;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #notify: BridgeOptions['onNotification'];
  readonly #hello = deferred<Hello>();
  readonly #gone = deferred<void>();
  readonly #waiting = new Map<number, Deferred<Outcome>>();
  readonly #helloArrived: () => void;
  #greeted = false;
  #requests = 0;
  #state: 'open' | 'retired' | 'ended' = 'open';
  /** It was left with a request that it may never finish. */
  #stuck = false;
  #stderr = '';

  constructor({ file, args, env }: HelperCommand, notify: BridgeOptions['onNotification']) {
    this.#notify = notify;
    const child = spawn(file, args, { env });
    this.#child = child;
    running.add(child);
    this.#helloArrived = afterAwake(HELLO_MS, () => this.#breach('no greeting'));

    child.on('error', (error: NodeJS.ErrnoException) => {
      const message =
        error.code === 'ENOENT' ? `No helper is installed at ${file}.` : `${file} did not start: ${error.message}`;
      this.#end(new BiteError('helper_spawn_failed', message, { fix: REINSTALL }));
    });
    child.on('close', (code, signal) => {
      const how = `${signal ?? `status ${code}`}${this.#stderr && `: ${this.#stderr.trim()}`}`;
      this.#end(
        this.#greeted
          ? new BiteError('helper_exited', `The helper exited (${how}).`, { outcomeUnknown: true })
          : unsent(`The helper exited as it started (${how}).`),
      );
      running.delete(child);
      this.#gone.resolve();
    });
    // Each write reports its own failure.
    child.stdin.on('error', () => {});
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-LAST_WORDS);
    });
    readLines(
      child.stdout,
      (line) => this.#receive(line),
      (fault) => this.#breach(fault),
    );

    // The timer of a call under way is what keeps this process alive.
    child.unref();
    for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Socket).unref();
  }

  get hello(): Promise<Hello> {
    return this.#hello.promise;
  }

  get gone(): Promise<void> {
    return this.#gone.promise;
  }

  get isOpen(): boolean {
    return this.#state === 'open';
  }

  get requests(): number {
    return this.#requests;
  }

  /** An error has `outcomeUnknown` if the helper may have got the request. */
  async request(method: string, params: Fields, background: boolean, deadline: Deadline): Promise<Outcome> {
    deadline.check();
    if (!this.isOpen) throw unsent('The helper had stopped.');
    const id = ++this.#requests;
    const reply = deferred<Outcome>();
    this.#waiting.set(id, reply);
    this.#child.stdin.write(lineOf({ id, method, params, ...(background && { background }) }), (error) => {
      if (error) reply.reject(unsent('The helper had stopped.'));
    });
    try {
      return await deadline.race(reply.promise);
    } catch (thrown) {
      this.#stuck = true;
      this.retire();
      const error = BiteError.from(thrown);
      throw withOutcome(error, error.code !== 'helper_exited_unsent');
    } finally {
      this.#waiting.delete(id);
      this.#leaveIfDone();
    }
  }

  /** Takes no more requests, and ends once those under way have. */
  retire(): void {
    if (this.isOpen) this.#state = 'retired';
    this.#leaveIfDone();
  }

  async close(): Promise<void> {
    if (this.#greeted && this.#waiting.size === 0) this.retire();
    else this.#end(new BiteError('cancelled', 'bite is shutting down.'));
    const cancel = afterAwake(GOODBYE_MS, () => this.#gone.resolve());
    await this.gone;
    cancel();
    this.#child.kill('SIGKILL');
  }

  #leaveIfDone(): void {
    if (this.#state !== 'retired' || this.#waiting.size > 0) return;
    if (this.#stuck) this.#child.kill('SIGKILL');
    else this.#child.stdin.end();
  }

  #receive(line: string): void {
    if (this.#state === 'ended') return;
    const json = parseJson(line);
    const message = envelope.safeParse(json).data;
    if (!message) return this.#breach('a line that is no JSON message');
    if (!this.#greeted) return this.#greet(message.method, message.params);
    if (message.method === 'log') return void process.stderr.write(`bite-helper: ${JSON.stringify(message.params)}\n`);
    if (message.method !== undefined) return this.#notify(message.method, message.params);
    const reply = outcome.safeParse(json).data;
    const id = message.id ?? 0;
    if (!reply || id < 1 || id > this.#requests) return this.#breach('a reply that fits no request');
    this.#waiting.get(id)?.resolve(reply);
  }

  #greet(method: string | undefined, params: unknown): void {
    if (method !== 'hello') return this.#breach('no greeting');
    const greeting = hello.safeParse(params).data;
    if (!greeting) {
      const message = `The helper does not speak version ${PROTOCOL_VERSION} of the protocol.`;
      return this.#end(new BiteError('protocol_error', message, { fix: REINSTALL }));
    }
    this.#greeted = true;
    this.#helloArrived();
    this.#hello.resolve(greeting);
  }

  #breach(what: string): void {
    this.#end(badReply(`The helper sent ${what}.`));
  }

  #end(error: BiteError): void {
    if (this.isOpen && this.#child.pid !== undefined) this.onCrash?.();
    this.#state = 'ended';
    this.#helloArrived();
    this.#hello.reject(withOutcome(error, false));
    for (const reply of this.#waiting.values()) reply.reject(error);
    this.#child.kill('SIGKILL');
  }
}
