import type { Batch, Entity } from '@bite/host';
import type { Catalog } from '../store/catalog.ts';
import { ItemWriter } from '../store/items.ts';
import { type SourceState, updateSource } from '../store/sources.ts';
import { noteWritten, withoutWritten } from '../store/written.ts';
import { exclusionOf, liesIn, obey } from './exclusion.ts';
import type { Feed } from './feed.ts';

const isText = (value: unknown): boolean => typeof value === 'string';
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

/** A source may be anyone's JavaScript. */
const isSound = (entity: Partial<Entity> | undefined): boolean =>
  [entity?.id, entity?.stamp, entity?.title, entity?.body, entity?.quoted ?? '', entity?.account ?? ''].every(isText) &&
  isTexts(entity?.containers) &&
  isTexts(entity?.people);

/** Stores a batch in one transaction, with how far it takes its crawl. One without `progress` is from a write. */
export async function storeBatch(
  catalog: Catalog,
  feed: Feed,
  batch: Batch,
  progress?: Partial<SourceState>,
): Promise<void> {
  const currentExclusion = await exclusionOf(feed);
  const sound = { upsert: batch.upsert.filter(isSound), remove: batch.remove };
  const damaged = (batch.damaged ?? 0) + batch.upsert.length - sound.upsert.length;
  catalog.write(() => {
    const exclusion = currentExclusion();
    if (exclusion.wholeApp) return;
    const state = obey(catalog, feed, exclusion);
    const items = new ItemWriter(catalog, state.source);
    if (!progress) noteWritten(catalog, state.source, sound);
    const { upsert, remove } = progress ? withoutWritten(catalog, state.source, sound) : sound;
    for (const id of remove) items.remove(id);
    for (const entity of upsert) {
      if (liesIn(entity, exclusion.hidden)) items.remove(entity.id);
      else if (liesIn(entity, exclusion.forgotten)) items.skip(entity);
      else items.put(entity);
    }
    updateSource(catalog, feed, { ...progress, damaged: state.damaged + damaged });
  });
}
