import { gunzipSync } from 'node:zlib';
import { BiteError } from '@bite/host';
import { PbfReader } from 'pbf';

const MAX_INFLATED_MB = 32;
const MAX_REPEATS = 500_000;
const WIRE = { varint: 0, bytes: 2, float: 5 };
/** Fields past this one are none that bite reads. */
const LAST_FIELD = 16;
const NOTHING = new Uint8Array();

export const damaged = (why: string, cause?: unknown): BiteError =>
  new BiteError('damaged', `The note's data is damaged: ${why}.`, { cause });

export const tooLarge = (what: string): BiteError =>
  new BiteError('too_large', `The note is too large to read: it has ${what}.`);

type Value = number | Uint8Array | undefined;

function readValue(reader: PbfReader): Value {
  if (reader.type === WIRE.varint) return reader.readVarint(true);
  if (reader.type === WIRE.bytes) return reader.readBytes();
  if (reader.type === WIRE.float) return reader.readFloat();
  reader.skip(reader.type);
  return undefined;
}

function scan(bytes: Uint8Array, visit: (field: number, value: Value) => void): void {
  const reader = new PbfReader(bytes);
  for (;;) {
    let field: number;
    let value: Value;
    try {
      field = reader.nextField();
      if (!field) break;
      value = readValue(reader);
    } catch (error) {
      throw damaged('it is not a protocol buffer', error);
    }
    visit(field, value);
  }
  if (reader.pos !== bytes.length) throw damaged('a field runs past its end');
}

const decodeText = (bytes: Uint8Array): string => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();

/** A protobuf message read by field number, since Apple publishes no schema. An absent message reads as empty. */
export class Message {
  readonly bytes: Uint8Array;
  #values: Value[] | undefined;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  #value(field: number): Value {
    if (!this.#values) {
      const values: Value[] = [];
      scan(this.bytes, (found, value) => {
        if (found <= LAST_FIELD) values[found] = value;
      });
      this.#values = values;
    }
    return this.#values[field];
  }

  has(field: number): boolean {
    return this.#value(field) !== undefined;
  }

  number(field: number): number | undefined {
    const value = this.#value(field);
    return typeof value === 'number' ? value : undefined;
  }

  child(field: number): Message {
    const value = this.#value(field);
    return new Message(value instanceof Uint8Array ? value : NOTHING);
  }

  /** The whole of this value as a string. */
  get text(): string {
    return decodeText(this.bytes);
  }

  each(field: number, visit: (child: Message) => void): void {
    let count = 0;
    scan(this.bytes, (found, value) => {
      if (found !== field || !(value instanceof Uint8Array)) return;
      if (++count > MAX_REPEATS) throw tooLarge(`over ${MAX_REPEATS} parts`);
      visit(new Message(value));
    });
  }

  children(field: number): Message[] {
    const children: Message[] = [];
    this.each(field, (child) => children.push(child));
    return children;
  }
}

function inflate(blob: Uint8Array): Uint8Array {
  try {
    return gunzipSync(blob, { maxOutputLength: MAX_INFLATED_MB * 2 ** 20 });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(`over ${MAX_INFLATED_MB} MB of data`);
    throw damaged('it is not valid gzip', error);
  }
}

/** Bodies and tables share an envelope: gzip around a versioned document. */
export function openEnvelope(blob: Uint8Array): Message {
  const version = new Message(inflate(blob)).child(2);
  if (!version.has(3)) throw damaged('it holds no document');
  return version.child(3);
}
