import { setTimeout as pause } from 'node:timers/promises';
import type { Deadline } from './deadline.ts';
import { deferred } from './deferred.ts';
import type { HelperProcess } from './helper-process.ts';
import type { Hello } from './protocol.ts';

const FIRST_BACK_OFF_MS = 50;
const LONGEST_BACK_OFF_MS = 5000;
/** After this long without a crash, the back-off starts over. */
const STEADY_MS = 10_000;
/** OSA leaks a little with each call. */
const RECYCLE_AFTER = 1000;

/** Keeps one helper running for the calls that share it: started when needed, and again after it ends. */
export class Lane {
  readonly #start: () => HelperProcess;
  /** A script cannot be interrupted, so a scripted app gets one call at a time. */
  readonly #scripted: boolean;
  readonly #helpers = new Set<HelperProcess>();
  #current: HelperProcess | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #crashes = 0;
  #lastCrashAt = Number.NEGATIVE_INFINITY;

  constructor(start: () => HelperProcess, scripted: boolean) {
    this.#start = start;
    this.#scripted = scripted;
  }

  async use<T>(deadline: Deadline, work: (helper: HelperProcess, hello: Hello) => Promise<T>): Promise<T> {
    const turn = deferred<void>();
    try {
      if (this.#scripted) {
        const earlier = this.#queue;
        this.#queue = earlier.then(() => turn.promise);
        await deadline.race(earlier);
        if (this.#current && this.#current.requests >= RECYCLE_AFTER) this.#current.retire();
      }
      const helper = await this.#helper(deadline);
      return await work(helper, await deadline.race(helper.hello));
    } finally {
      turn.resolve();
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#helpers].map((helper) => helper.close()));
  }

  async #helper(deadline: Deadline): Promise<HelperProcess> {
    if (!this.#current?.isOpen) {
      const wait = this.#lastCrashAt + this.#backOffMs() - performance.now();
      if (wait > 0) await deadline.race(pause(wait, undefined, { ref: false }));
    }
    // Another call may have started one meanwhile.
    if (this.#current?.isOpen) return this.#current;
    deadline.check();
    const helper = this.#start();
    this.#current = helper;
    this.#helpers.add(helper);
    helper.onCrash = () => this.#countCrash();
    void helper.gone.then(() => this.#helpers.delete(helper));
    return helper;
  }

  #countCrash(): void {
    const now = performance.now();
    this.#crashes = now - this.#lastCrashAt < STEADY_MS ? this.#crashes + 1 : 1;
    this.#lastCrashAt = now;
  }

  #backOffMs(): number {
    return this.#crashes < 2 ? 0 : Math.min(FIRST_BACK_OFF_MS * 2 ** (this.#crashes - 2), LONGEST_BACK_OFF_MS);
  }
}
