import { type FindAttachment, readString } from './decode.ts';
import type { Document, Table } from './model.ts';
import { damaged, type Message, openEnvelope, tooLarge } from './wire.ts';

const MAX_CELLS = 200_000;

const GRAPH = { objects: 3, keys: 4, types: 5, uuids: 6 };
const OBJECT = { register: 1, dictionary: 6, string: 10, map: 13, orderedSet: 16 };
const REFERENCE = { integer: 2, string: 4, object: 6 };
const TABLE_TYPES = ['com.apple.notes.ICTable', 'com.apple.notes.CRTable'];

const hex = ({ bytes }: Message): string => Buffer.from(bytes).toString('hex');

/** A table is stored as a graph of mergeable objects that refer to each other by index. */
class Graph {
  readonly #objects: Message[];
  readonly #keys: string[];
  readonly #types: string[];
  readonly #uuids: string[];
  readonly #uuidOf = new Map<Message, string | undefined>();

  constructor(graph: Message) {
    this.#objects = graph.children(GRAPH.objects);
    this.#keys = graph.children(GRAPH.keys).map((key) => key.text);
    this.#types = graph.children(GRAPH.types).map((type) => type.text);
    this.#uuids = graph.children(GRAPH.uuids).map(hex);
  }

  root(): Message {
    const root = this.#objects.find((object) =>
      TABLE_TYPES.includes(this.#types[object.child(OBJECT.map).number(1) ?? -1] ?? ''),
    );
    if (!root) throw damaged('it holds no table');
    return root;
  }

  follow(reference: Message | undefined): Message {
    const object = this.#objects[reference?.number(REFERENCE.object) ?? -1];
    if (!object) throw damaged('a table refers to a part that it lacks');
    return object;
  }

  /** The references that a map object holds, by key. */
  fields(object: Message): Map<string | undefined, Message> {
    const entries = object.child(OBJECT.map).children(3);
    return new Map(entries.map((entry) => [this.#keys[entry.number(1) ?? -1], entry.child(2)]));
  }

  uuid(reference: Message): string | undefined {
    const object = this.follow(reference);
    if (!this.#uuidOf.has(object)) {
      const index = this.fields(object).get('UUIDIndex')?.number(REFERENCE.integer);
      this.#uuidOf.set(object, this.#uuids[index ?? -1]);
    }
    return this.#uuidOf.get(object);
  }
}

const pairs = (dictionary: Message): [key: Message, value: Message][] =>
  dictionary.children(1).map((entry) => [entry.child(1), entry.child(2)]);

interface Axis {
  length: number;
  positions: Map<string | undefined, number>;
}

/**
 * Cells name their row and column by an alias of the UUID that gives the order. After edits on two devices the
 * order can still hold a row that was deleted, or hold a moved one twice.
 */
function readAxis(graph: Graph, reference: Message | undefined): Axis {
  const set = graph.follow(reference).child(OBJECT.orderedSet);
  const ordering = set.child(1);
  const members = new Set(pairs(set.child(2)).map(([slot]) => graph.uuid(slot)));
  const aliases = new Map(pairs(ordering.child(2)).map(([slot, alias]) => [graph.uuid(slot), graph.uuid(alias)]));
  const axis: Axis = { length: 0, positions: new Map() };
  for (const slot of ordering
    .child(1)
    .children(2)
    .map((entry) => hex(entry.child(2)))) {
    const alias = aliases.get(slot) ?? slot;
    if (set.has(2) && !members.has(slot)) continue;
    const position = axis.positions.get(alias) ?? axis.length++;
    axis.positions.set(slot, position).set(alias, position);
  }
  return axis;
}

function isRightToLeft(graph: Graph, register: Message | undefined): boolean {
  if (!register) return false;
  const direction = graph.follow(graph.follow(register).child(OBJECT.register).child(2));
  return graph.fields(direction).get('self')?.child(REFERENCE.string).text.endsWith('RightToLeft') ?? false;
}

/** Reads a table attachment's `ZMERGEABLEDATA1`. Columns come as they are seen, from left to right. */
export function decodeTable(blob: Uint8Array, find: FindAttachment): Table {
  const graph = new Graph(openEnvelope(blob));
  const root = graph.fields(graph.root());
  const rows = readAxis(graph, root.get('crRows'));
  const columns = readAxis(graph, root.get('crColumns'));
  if (rows.length * columns.length > MAX_CELLS) throw tooLarge(`a table of over ${MAX_CELLS} cells`);

  // Each column and cell has one owner. Sharing them would let a few bytes expand without bound.
  const taken = new Set<Message>();
  const take = (reference: Message | undefined, field: number): Message => {
    const object = graph.follow(reference);
    if (taken.has(object)) throw damaged('a table uses one of its parts twice');
    taken.add(object);
    return object.child(field);
  };

  const table = Array.from({ length: rows.length }, () => Array.from({ length: columns.length }, (): Document => []));
  for (const [columnKey, cells] of pairs(take(root.get('cellColumns'), OBJECT.dictionary))) {
    // The cells of a deleted row or column stay in the data.
    const column = columns.positions.get(graph.uuid(columnKey));
    if (column === undefined) continue;
    for (const [rowKey, cell] of pairs(take(cells, OBJECT.dictionary))) {
      const row = table[rows.positions.get(graph.uuid(rowKey)) ?? -1];
      if (row) row[column] = readString(take(cell, OBJECT.string), find);
    }
  }
  return isRightToLeft(graph, root.get('crTableColumnDirection')) ? table.map((row) => row.toReversed()) : table;
}
