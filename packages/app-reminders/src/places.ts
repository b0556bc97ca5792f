import { z } from '@bite/host';
import { invalid } from '@bite/kit/edits';
import { resolver, type Shelves } from '@bite/kit/eventkit/places';
import { listLists } from './methods.ts';

export const lists = resolver('list', listLists);

export const listInput = z.object({ list: z.string().optional(), list_id: z.string().optional() });

/** The id of the list that a call names in either way. */
export function namedList(shelves: Shelves, { list, list_id }: z.output<typeof listInput>): string | undefined {
  const ids = [list_id, list].flatMap((name) => (name === undefined ? [] : [shelves.named(name).id]));
  if (new Set(ids).size > 1) throw invalid('list and list_id name different lists.');
  return ids[0];
}
