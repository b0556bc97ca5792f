import { z } from '@bite/host';
import { decodeCursor, encodeCursor } from './cursor.ts';

/** An item and its place in a list: by `rank`, then by `key`, which is unique. */
export interface Ranked<Item> {
  item: Item;
  rank: number;
  key: string;
}

const position = z.object({ rank: z.number(), key: z.string() });
type Position = z.output<typeof position>;

const compare = (a: Position, b: Position): number => a.rank - b.rank || Number(a.key > b.key) - Number(a.key < b.key);

/** One page of a list that is held whole. The cursor is a place, so changes between pages skip nothing. */
export function pageOf<Item>(
  list: readonly Ranked<Item>[],
  { limit, cursor }: { limit: number; cursor?: string },
): { items: Item[]; truncated: boolean; next_cursor?: string } {
  const after = cursor === undefined ? undefined : decodeCursor(cursor, position);
  const rest = list.filter((entry) => !after || compare(entry, after) > 0).sort(compare);
  const last = rest.length > limit ? rest[limit - 1] : undefined;
  return {
    items: rest.slice(0, limit).map(({ item }) => item),
    truncated: last !== undefined,
    next_cursor: last && encodeCursor({ rank: last.rank, key: last.key }),
  };
}
