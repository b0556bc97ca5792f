// Writes the NSAttributedString that Messages keeps in `attributedBody`.

/** A stretch of text with its attributes. */
export interface Run {
  text: string;
  attributes: Readonly<Record<string, string | number>>;
}

const NEW = 0x84;
const NIL = 0x85;
const END = 0x86;
const FIRST_REFERENCE = -110;

const LINEAGES = {
  attributedString: ['NSAttributedString', 'NSObject'],
  string: ['NSString', 'NSObject'],
  dictionary: ['NSDictionary', 'NSObject'],
  number: ['NSNumber', 'NSValue', 'NSObject'],
} as const;

class Writer {
  readonly bytes: number[] = [4];
  readonly #strings: string[] = [];
  /** Classes and C strings by name. An object takes a place too, but is never referred to. */
  readonly #objects: string[] = [];

  integer(value: number): void {
    if (value >= FIRST_REFERENCE && value <= 127) this.bytes.push(value & 0xff);
    else if (value <= 0x7fff) this.bytes.push(0x81, value & 0xff, value >> 8);
    else this.bytes.push(0x82, value & 0xff, (value >> 8) & 0xff, (value >> 16) & 0xff, value >> 24);
  }

  text(text: string): void {
    const encoded = Buffer.from(text);
    this.integer(encoded.length);
    for (const byte of encoded) this.bytes.push(byte);
  }

  shared(text: string): void {
    if (!this.#refer(this.#strings, text)) this.text(text);
  }

  object(lineage: readonly string[], writeValues: () => void): void {
    this.shared('@');
    this.bytes.push(NEW);
    this.#objects.push('');
    this.#class(lineage);
    writeValues();
    this.bytes.push(END);
  }

  value(value: string | number): void {
    if (typeof value === 'string') {
      this.object(LINEAGES.string, () => {
        this.shared('+');
        this.text(value);
      });
      return;
    }
    this.object(LINEAGES.number, () => {
      this.shared('*');
      if (!this.#refer(this.#objects, 'i')) this.shared('i');
      this.shared('i');
      this.integer(value);
    });
  }

  #class([name, ...ancestors]: readonly string[]): void {
    if (name === undefined) this.bytes.push(NIL);
    else if (!this.#refer(this.#objects, name)) {
      this.shared(name);
      this.integer(name === 'NSString' ? 1 : 0);
      this.#class(ancestors);
    }
  }

  /** Writes a reference if the table has the item, and otherwise begins a new one. */
  #refer(table: string[], item: string): boolean {
    const index = table.indexOf(item);
    if (index >= 0) this.integer(FIRST_REFERENCE + index);
    else {
      this.bytes.push(NEW);
      table.push(item);
    }
    return index >= 0;
  }
}

export function archive(runs: readonly Run[]): Buffer {
  const writer = new Writer();
  writer.text('streamtyped');
  writer.integer(1000);
  writer.object(LINEAGES.attributedString, () => {
    writer.value(runs.map(({ text }) => text).join(''));
    for (const [index, { text, attributes }] of runs.entries()) {
      writer.shared('iI');
      writer.integer(index + 1);
      writer.integer(text.length);
      writer.object(LINEAGES.dictionary, () => {
        writer.shared('i');
        writer.integer(Object.keys(attributes).length);
        for (const item of Object.entries(attributes).flat()) writer.value(item);
      });
    }
  });
  return Buffer.from(writer.bytes);
}

export const part = (index: number, text: string, attributes: Run['attributes'] = {}): Run => ({
  text,
  attributes: { ...attributes, __kIMMessagePartAttributeName: index },
});
