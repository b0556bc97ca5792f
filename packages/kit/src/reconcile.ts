import { type Awaitable, type Batch, digest, type Entity } from '@bite/host';

export interface Reconciliation<Item extends Pick<Entity, 'id' | 'stamp'>> {
  /** Every item that exists now, newest first. */
  items: readonly Item[];
  known: ReadonlyMap<string, string>;
  load(items: readonly Item[]): Awaitable<readonly Entity[]>;
  batchSize?: number;
  /** Goes with the last batch, so it is stored only once all the others are. */
  cursor?: string;
}

/** The batches that bring an index level with a complete listing. */
export async function* reconcile<Item extends Pick<Entity, 'id' | 'stamp'>>(
  work: Reconciliation<Item>,
): AsyncGenerator<Batch> {
  const { items, known, cursor, batchSize = 1000 } = work;
  const present = new Set(items.map((item) => item.id));
  const gone = [...known.keys()].filter((id) => !present.has(id));
  const changed = items.filter((item) => known.get(item.id) !== item.stamp);
  let start = 0;
  do {
    const upsert = await work.load(changed.slice(start, start + batchSize));
    const remaining = Math.max(0, changed.length - start - batchSize);
    yield { upsert, remove: start === 0 ? gone : [], remaining, ...(remaining === 0 && { cursor }) };
    start += batchSize;
  } while (start < changed.length);
}

/** For an app that lists its items whole: each one's stamp is a digest of all its fields. */
export function reconcileAll(
  entities: readonly Omit<Entity, 'stamp'>[],
  known: ReadonlyMap<string, string>,
): AsyncGenerator<Batch> {
  const items = entities.map((entity) => ({ ...entity, stamp: digest(entity) }));
  return reconcile({ items, known, load: (changed) => changed });
}
