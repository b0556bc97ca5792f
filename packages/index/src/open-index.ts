import { existsSync } from 'node:fs';
import { BiteError, type Host } from '@bite/host';
import { opened } from './opened.ts';
import { Catalog } from './store/catalog.ts';
import { Choices } from './store/choices.ts';
import { Layout } from './store/layout.ts';

/** This process's hold on the index, which others share and may replace at any time. */
export class Index {
  readonly layout: Layout;
  readonly choices: Choices;
  readonly #writes = new Map<string, number>();
  #catalog: Catalog | undefined;

  static of(host: Host): Index {
    const index = opened.get(host) ?? new Index(new Layout(host));
    opened.set(host, index);
    return index;
  }

  private constructor(layout: Layout) {
    this.layout = layout;
    this.choices = new Choices(layout.choices);
  }

  /** Why nothing may be indexed, if that is so. */
  get blocked(): BiteError | undefined {
    const path = this.layout.purgeScopes;
    if (!existsSync(path)) return undefined;
    return new BiteError(
      'index_unavailable',
      `Nothing is indexed while ${path} lists what an earlier bite had to forget.`,
      {
        fix: 'Repeat each of its entries with index_forget, or under hide in the config. Then delete that file.',
      },
    );
  }

  refuseIfBlocked(): void {
    const { blocked } = this;
    if (blocked) throw blocked;
  }

  /** Runs `work` on the catalog, which it creates if need be, and once more if that was replaced meanwhile. */
  async use<T>(work: (catalog: Catalog) => T | Promise<T>): Promise<T> {
    const catalog = this.#open();
    try {
      return await work(catalog);
    } catch (error) {
      if (!catalog.isGone || !existsSync(this.layout.catalog)) throw error;
      return work(this.#open());
    }
  }

  /** The same, but does nothing where there is no index. */
  async useIfPresent<T>(work: (catalog: Catalog) => T | Promise<T>): Promise<T | undefined> {
    if (existsSync(this.layout.catalog)) return this.use(work);
    this.#catalog?.close();
    return undefined;
  }

  /** An app may announce a change only after its write has returned, and the very next search must have it. */
  noteWrite(app: string): void {
    this.#writes.set(app, this.writesTo(app) + 1);
  }

  writesTo(app: string): number {
    return this.#writes.get(app) ?? 0;
  }

  close(): void {
    this.#catalog?.close();
    this.choices.close();
  }

  #open(): Catalog {
    if (this.#catalog && !this.#catalog.isGone) return this.#catalog;
    this.#catalog?.close();
    this.#catalog = Catalog.open(this.layout);
    return this.#catalog;
  }
}
