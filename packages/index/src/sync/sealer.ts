import type { Batch } from '@bite/host';
import { DAY_MS } from '@bite/kit/dates';
import { countUnsearchable, tailIsLong } from '../segments/policy.ts';
import { upkeep } from '../segments/upkeep.ts';
import type { Catalog } from '../store/catalog.ts';
import { allSources } from '../store/sources.ts';

const RECENT_MS = 30 * DAY_MS;
const SEAL_EVERY_MS = 30_000;

/** Makes a long crawl searchable as it goes: first when the recent items are in, then now and again. */
export class Sealer {
  readonly #catalog: Catalog;
  readonly #signal: AbortSignal;
  readonly #startedAt = Date.now();
  #sealedAt = this.#startedAt;
  #sealedRecent = false;
  #sealing: Promise<void> | undefined;

  constructor(catalog: Catalog, signal: AbortSignal) {
    this.#catalog = catalog;
    this.#signal = signal;
  }

  consider(batch: Batch, shareDone: number): void {
    if (this.#sealing) return;
    const catalog = this.#catalog;
    const recentAreIn =
      !this.#sealedRecent &&
      (batch.upsert.at(-1)?.date ?? 0) < Date.now() - RECENT_MS &&
      allSources(catalog).some(({ source }) => countUnsearchable(catalog, source) > 0);
    // Shortly before the end, a seal would only be done twice.
    const endsSoon =
      batch.remaining !== undefined && (Date.now() - this.#startedAt) * (1 / shareDone - 1) < SEAL_EVERY_MS;
    const isTime = Date.now() - this.#sealedAt > SEAL_EVERY_MS && !endsSoon && tailIsLong(catalog);
    if (!recentAreIn && !isTime) return;
    this.#sealedRecent = true;
    this.#sealing = upkeep(catalog, this.#signal)
      // `finish` does the same work again, and reports what stops it.
      .catch(() => {})
      .finally(() => {
        this.#sealedAt = Date.now();
        this.#sealing = undefined;
      });
  }

  async finish(): Promise<void> {
    await this.#sealing;
    this.#signal.throwIfAborted();
    await upkeep(this.#catalog, this.#signal);
  }
}
