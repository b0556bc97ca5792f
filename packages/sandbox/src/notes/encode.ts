// Writes the protobuf of a note's body and of a table, with the fields that bite reads.
import { gzipSync } from 'node:zlib';
import type { Attachment, Document, Paragraph, Span, Table } from '@bite/app-notes/formats';
import { PbfWriter } from 'pbf';

type Value = number | string | Uint8Array | { float: number } | Field[] | false | undefined;
type Field = [number: number, value: Value];

/** Stores an attachment, and returns the identifier and the type by which a run points to it. */
export type Attach = (attachment: Attachment) => [identifier: string, type: string];

const STYLES = {
  body: undefined,
  title: 0,
  heading: 1,
  subheading: 2,
  code: 4,
  bullet: 100,
  dash: 101,
  number: 102,
  check: 103,
};

function writeFields(fields: Field[], writer: PbfWriter): void {
  for (const [number, value] of fields) {
    if (typeof value === 'number') writer.writeVarintField(number, value);
    else if (typeof value === 'string') writer.writeStringField(number, value);
    else if (value instanceof Uint8Array) writer.writeBytesField(number, value);
    else if (Array.isArray(value)) writer.writeMessage(number, writeFields, value);
    else if (value) writer.writeFloatField(number, value.float);
  }
}

function envelope(content: Field[]): Uint8Array {
  const writer = new PbfWriter();
  writeFields([[2, [[3, content]]]], writer);
  return gzipSync(writer.finish());
}

const paragraphFields = ({ style, indent, checked, number, quote }: Paragraph): Field[] => [
  [1, STYLES[style]],
  [4, indent > 0 && indent],
  [5, style === 'check' && [[2, Number(checked ?? false)]]],
  [7, number],
  [8, quote > 0 && quote],
];

function colorFields(color: string): Field[] {
  const channels = Buffer.from(color.slice(1), 'hex');
  return Array.from(channels, (channel, at) => [at + 1, { float: channel / 255 }]);
}

function runFields({ text, marks, attachment }: Span, paragraph: Paragraph, attach: Attach): Field[] {
  const font = marks.code ? 'Courier' : marks.font;
  return [
    [1, text.length],
    [2, paragraphFields(paragraph)],
    [
      3,
      [
        [1, font],
        [2, marks.size !== undefined && { float: marks.size }],
      ],
    ],
    [5, (marks.bold ? 1 : 0) + (marks.italic ? 2 : 0)],
    [6, marks.underline && 1],
    [7, marks.strike && 1],
    [8, marks.script && (marks.script === 'sup' ? 1 : -1)],
    [9, marks.link],
    [10, marks.color !== undefined && colorFields(marks.color)],
    [12, attachment && attach(attachment).map((value, at) => [at + 1, value])],
    [14, marks.highlight && 1],
  ];
}

function stringFields(document: Document, attach: Attach): Field[] {
  const runs = document.flatMap((paragraph) =>
    [...paragraph.spans, { text: '\n', marks: {} }].map((span) => ({ span, paragraph })),
  );
  const text = runs.map(({ span }) => span.text).join('');
  return [[2, text], ...runs.map(({ span, paragraph }): Field => [5, runFields(span, paragraph, attach)])];
}

export const encodeNote = (document: Document, attach: Attach): Uint8Array => envelope(stringFields(document, attach));

/** A place in the order of rows or columns, with the alias by which cells name it. */
type Slot = { key: Field[]; bytes: Uint8Array | undefined; alias: Field[] };
/** What edits on several devices leave of an order. `slotFor` gives a row a second place. */
type Merge = (slots: Slot[], slotFor: (slot: Slot) => Slot) => { order: Slot[]; deleted: Slot[] };
const unmerged: Merge = (order) => ({ order, deleted: [] });

export function encodeTable(table: Table, attach: Attach, mergeRows: Merge = unmerged): Uint8Array {
  const KEYS = ['UUIDIndex', 'crRows', 'crColumns', 'cellColumns'];
  const TYPES = ['com.apple.CRDT.NSUUID', 'com.apple.notes.ICTable'];
  const objects: Field[][] = [];
  const uuids: Uint8Array[] = [];

  /** Each of these adds an object, and returns a reference to it. */
  const add = (field: number, object: Field[]): Field[] => [[6, objects.push([[field, object]]) - 1]];
  const map = (type: number, entries: [key: number, value: Field[]][]): Field[] =>
    add(13, [
      [1, type],
      ...entries.map(
        ([key, value]): Field => [
          3,
          [
            [1, key],
            [2, value],
          ],
        ],
      ),
    ]);
  const uuid = (): Field[] => {
    const bytes = Buffer.alloc(16);
    bytes.writeUInt32BE(uuids.length);
    return map(0, [[0, [[2, uuids.push(bytes) - 1]]]]);
  };
  const pairs = (entries: [Value, Value][]): Field[] =>
    entries.map(([key, value]) => [
      1,
      [
        [1, key],
        [2, value],
      ],
    ]);

  function axis(length: number, merge: Merge = unmerged): { set: Field[]; aliases: Field[][] } {
    const slotFor = ({ alias }: Pick<Slot, 'alias'>): Slot => ({ key: uuid(), bytes: uuids.at(-1), alias });
    const made = Array.from({ length }, () => slotFor({ alias: uuid() }));
    const { order: slots, deleted } = merge(made, slotFor);
    const order = slots.map(
      ({ bytes }, at): Field => [
        2,
        [
          [1, at],
          [2, bytes],
        ],
      ],
    );
    const ordering: Field[] = [
      [1, order],
      [2, pairs(slots.map(({ key, alias }) => [key, alias]))],
    ];
    const members = pairs(slots.filter((slot) => !deleted.includes(slot)).map(({ key }) => [key, key]));
    const set = add(16, [
      [1, ordering],
      [2, members],
    ]);
    return { set, aliases: made.map(({ alias }) => alias) };
  }

  const rows = axis(table.length, mergeRows);
  const columns = axis(table.reduce((widest, row) => Math.max(widest, row.length), 0));
  const column = (x: number): Field[] =>
    add(6, pairs(table.map((row, y) => [rows.aliases[y], add(10, stringFields(row[x] ?? [], attach))])));
  const cells = add(6, pairs(columns.aliases.map((alias, x) => [alias, column(x)])));
  map(1, [
    [1, rows.set],
    [2, columns.set],
    [3, cells],
  ]);
  const repeated = (field: number, values: Value[]): Field[] => values.map((value) => [field, value]);
  return envelope([...repeated(3, objects), ...repeated(4, KEYS), ...repeated(5, TYPES), ...repeated(6, uuids)]);
}
