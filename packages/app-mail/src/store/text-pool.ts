import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { SearchText, Whereabouts } from './texts.ts';

interface Thread {
  worker: Worker;
  /** Its unanswered requests, oldest first. */
  waiting: { resolve(texts: SearchText[]): void; reject(error: unknown): void }[];
}

/** Each thread costs memory, and beyond this many the index cannot take in what they read. */
const MOST_THREADS = 8;

function startThread(): Thread {
  const worker = new Worker(new URL('./mail-texts.thread.js', import.meta.url));
  const waiting: Thread['waiting'] = [];
  worker.on('message', (texts: SearchText[]) => waiting.shift()?.resolve(texts));
  worker.on('error', (error) => {
    for (const request of waiting.splice(0)) request.reject(error);
  });
  return { worker, waiting };
}

/** Reads message files on all cores. */
export class TextPool {
  readonly #threads = Array.from({ length: Math.min(availableParallelism(), MOST_THREADS) }, startThread);

  /** Every thread takes a share, so that the batch that is wanted first is done first. */
  async read(messages: readonly Whereabouts[]): Promise<SearchText[]> {
    const share = Math.ceil(messages.length / this.#threads.length);
    const shares = this.#threads.map(
      ({ worker, waiting }, n) =>
        new Promise<SearchText[]>((resolve, reject) => {
          waiting.push({ resolve, reject });
          worker.postMessage(messages.slice(n * share, (n + 1) * share));
        }),
    );
    return (await Promise.all(shares)).flat();
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map(({ worker }) => worker.terminate()));
  }
}
