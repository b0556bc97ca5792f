import { BiteError } from '@bite/host';

/** An archived object: its class, and the values that it wrote, in order. */
export interface Archived {
  className: string;
  values: Value[];
}
export type Value = null | number | string | Buffer | Archived | Value[];

const MAX_STREAM_BYTES = 8 * 2 ** 20;
const MAX_DEPTH = 64;
const MAX_VALUES = 200_000;
/** Longer than any list of types that Foundation writes. */
const MAX_ENCODING_LENGTH = 256;

const SIGNATURE = Buffer.from('\x04\x0bstreamtyped');

// Each item begins with a signed byte, which is the number itself unless it is one of these tags.
const INT16 = -127;
const INT32 = -126;
const FLOAT = -125;
const NEW = -124;
const NIL = -123;
const END = -122;
const INT64 = -121;
const FIRST_REFERENCE = -110;

/** The start of an array (with its length), the start of a struct (with its name), or one plain character. */
const TYPE_TOKEN = /\[\d+|\{(?:[^={}]*=)?|[^]/g;
type Type = string | { length: number; element: Type } | Type[];

export const damaged = (reason: string): BiteError =>
  new BiteError('damaged', `A message body cannot be read: ${reason}.`);

const tooLarge = (limit: string): BiteError =>
  new BiteError('too_large', `A message body is over the limit of ${limit}.`);

/** Parses Objective-C type encodings such as `iI`, `[12c]` and `{_NSRange=QQ}`. */
function parseTypes(tokens: Iterator<string, undefined>, closing?: string): [Type, ...Type[]] {
  const types: Type[] = [];
  for (let token = tokens.next().value; token !== closing; token = tokens.next().value) {
    if (token === undefined) throw damaged('a type is cut short');
    if (token.startsWith('{')) types.push(parseTypes(tokens, '}'));
    else if (token.startsWith('[')) types.push({ length: Number(token.slice(1)), element: parseTypes(tokens, ']')[0] });
    else types.push(token);
  }
  const [first, ...others] = types;
  if (first === undefined) throw damaged('a type is empty');
  return [first, ...others];
}

/** Reads what NSArchiver writes. */
export class TypedStream {
  readonly #bytes: Buffer;
  #at = SIGNATURE.length;
  #depth = 0;
  #count = 0;
  /** The two tables that references point into. Classes and C strings count as objects. */
  readonly #strings: string[] = [];
  readonly #objects: (Archived | string)[] = [];
  readonly #types = new Map<string, Type[]>();

  constructor(bytes: Uint8Array) {
    if (bytes.length > MAX_STREAM_BYTES) throw tooLarge(`${MAX_STREAM_BYTES} bytes`);
    this.#bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    if (!SIGNATURE.every((byte, index) => bytes[index] === byte)) throw damaged('it is not a typedstream');
    this.#integer(); // The version of the system that wrote it.
  }

  /** Whether the object being read has no more values. */
  get atEnd(): boolean {
    return this.#bytes[this.#at] === (END & 0xff);
  }

  /** Steps into the next value, which must be a new object, and gives its class. */
  enter(): string {
    if (this.#sharedString() !== '@' || this.#head() !== NEW) throw damaged('an object is missing');
    return this.#newObject().className;
  }

  /** Skips the end of the object that was entered. */
  leave(): void {
    if (this.#head() !== END) throw damaged('an object does not end');
  }

  /** The text of the string object that was entered. */
  text(): { text: string; whole: boolean } {
    if (this.#sharedString() !== '+') throw damaged('its text is missing');
    const length = this.#unsigned();
    const start = this.#at;
    this.#at += length;
    if (this.atEnd) return { text: this.#bytes.toString('utf8', start, this.#at), whole: true };
    // The stated length is wrong. The tag that ends an object is not UTF-8, so the text stops there.
    return { text: this.#bytes.toString('utf8', start).split('\ufffd', 1).join(''), whole: false };
  }

  /** The next values that were written together. */
  group(): Value[] {
    const encoding = this.#sharedString() ?? '';
    let types = this.#types.get(encoding);
    if (!types) {
      if (encoding.length > MAX_ENCODING_LENGTH) throw damaged('a type is too long');
      types = parseTypes((encoding.match(TYPE_TOKEN) ?? []).values());
      this.#types.set(encoding, types);
    }
    return types.map((type) => this.#value(type));
  }

  #value(type: Type): Value {
    if (++this.#count > MAX_VALUES) throw tooLarge(`${MAX_VALUES} values`);
    if (Array.isArray(type)) return this.#nested(() => type.map((field) => this.#value(field)));
    if (typeof type !== 'string') return this.#nested(() => this.#array(type.length, type.element));
    switch (type) {
      case '@':
        return this.#nested(() => this.#object());
      case '#':
        return this.#class();
      case '+':
        return this.#string();
      case '*':
        return this.#cString();
      case '%':
      case ':':
        return this.#sharedString();
      case 'c':
        return this.#head();
      case 'B':
      case 'C':
        return this.#head() & 0xff;
      case 'f':
      case 'd':
        return this.#real(type);
      default:
        if ('silq'.includes(type)) return this.#integer();
        if ('SILQ'.includes(type)) return this.#unsigned();
        throw damaged('it holds a value of an unknown type');
    }
  }

  #nested(read: () => Value): Value {
    if (++this.#depth > MAX_DEPTH) throw tooLarge(`${MAX_DEPTH} levels of nesting`);
    const value = read();
    this.#depth--;
    return value;
  }

  #array(length: number, element: Type): Value {
    if (element === 'c' || element === 'C') {
      const start = this.#advance(length);
      return this.#bytes.subarray(start, this.#at);
    }
    const values: Value[] = [];
    while (values.length < length) values.push(this.#value(element));
    return values;
  }

  #object(): Value {
    const head = this.#head();
    if (head === NIL) return null;
    if (head !== NEW) return this.#earlier(this.#objects, head);
    const object = this.#newObject();
    while (!this.atEnd) object.values.push(...this.group());
    this.leave();
    return object;
  }

  #newObject(): Archived {
    const object: Archived = { className: '', values: [] };
    this.#objects.push(object);
    object.className = this.#class();
    return object;
  }

  /** A class is followed by its ancestors, as far as the first that is already known. */
  #class(): string {
    let own: string | undefined;
    let head = this.#head();
    for (; head === NEW; head = this.#head()) {
      const name = this.#sharedString() ?? '';
      this.#integer(); // The class's version.
      this.#objects.push(name);
      own ??= name;
    }
    const known = head === NIL ? own : this.#earlier(this.#objects, head);
    if (typeof known !== 'string') throw damaged('an object has no class');
    return own ?? known;
  }

  #cString(): Value {
    const head = this.#head();
    if (head === NIL) return null;
    if (head !== NEW) return this.#earlier(this.#objects, head);
    const text = this.#sharedString() ?? '';
    this.#objects.push(text);
    return text;
  }

  #sharedString(): string | null {
    const head = this.#head();
    if (head === NIL) return null;
    if (head !== NEW) return this.#earlier(this.#strings, head);
    const text = this.#string();
    this.#strings.push(text);
    return text;
  }

  #string(): string {
    const start = this.#advance(this.#unsigned());
    return this.#bytes.toString('utf8', start, this.#at);
  }

  #earlier<T>(table: readonly T[], head: number): T {
    const item = table[this.#integer(head) - FIRST_REFERENCE];
    if (item === undefined) throw damaged('a reference points nowhere');
    return item;
  }

  #real(type: 'f' | 'd'): number {
    const head = this.#head();
    if (head !== FLOAT) return this.#integer(head);
    return type === 'f' ? this.#bytes.readFloatLE(this.#advance(4)) : this.#bytes.readDoubleLE(this.#advance(8));
  }

  #integer(head: number = this.#head()): number {
    if (head >= FIRST_REFERENCE) return head;
    if (head === INT16) return this.#bytes.readInt16LE(this.#advance(2));
    if (head === INT32) return this.#bytes.readInt32LE(this.#advance(4));
    if (head === INT64) return Number(this.#bytes.readBigInt64LE(this.#advance(8)));
    throw damaged('a number is missing');
  }

  #unsigned(): number {
    const head = this.#head();
    const value = this.#integer(head);
    if (value >= 0) return value;
    return value + 2 ** (head === INT64 ? 64 : head === INT32 ? 32 : head === INT16 ? 16 : 8);
  }

  #head(): number {
    return this.#bytes.readInt8(this.#advance(1));
  }

  /** Moves past that many bytes, and gives where they start. */
  #advance(length: number): number {
    const start = this.#at;
    if (length > this.#bytes.length - start) throw damaged('it is cut short');
    this.#at += length;
    return start;
  }
}
