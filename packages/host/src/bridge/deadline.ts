import { setMaxListeners } from 'node:events';
import { BiteError } from '../api/errors.ts';
import { afterAwake } from './awake-timer.ts';
import type { CallOptions } from './contract.ts';
import { deferred } from './deferred.ts';

/** Ends one call's waiting, at its time limit or when its caller gives up. */
export class Deadline {
  readonly #ended = deferred<never>();
  readonly #release: () => void;
  #error: BiteError | undefined;

  constructor({ signal, timeoutMs }: CallOptions, awaited: string) {
    const timeOut = (): void =>
      this.#end(
        new BiteError('timeout', `${awaited} did not answer in time.`, {
          fix: 'See whether the app is busy or is showing a dialog.',
        }),
      );
    const abort = (): void => {
      const reason: unknown = signal.reason;
      if (reason instanceof BiteError) this.#end(reason);
      else if (reason instanceof DOMException && reason.name === 'TimeoutError') timeOut();
      else this.#end(new BiteError('cancelled', 'The call was cancelled.'));
    };
    const cancelTimer = afterAwake(timeoutMs, timeOut);
    // One tool may have many calls under way on the same signal.
    setMaxListeners(0, signal);
    signal.addEventListener('abort', abort);
    this.#release = () => {
      cancelTimer();
      signal.removeEventListener('abort', abort);
    };
    if (signal.aborted) abort();
  }

  /** Throws once the call is over, so that nothing more is started for it. */
  check(): void {
    if (this.#error) throw this.#error;
  }

  race<T>(work: Promise<T>): Promise<T> {
    return Promise.race([work, this.#ended.promise]);
  }

  release(): void {
    this.#release();
  }

  #end(error: BiteError): void {
    this.#error ??= error;
    this.#ended.reject(error);
  }
}
