import { type Archived, damaged, TypedStream, type Value } from './typedstream.ts';

/** A stretch of the text, in UTF-16 units, with its attributes by name. */
export interface Run {
  length: number;
  attributes: ReadonlyMap<Value, Value>;
}

/** One bubble of a message. */
export interface Part {
  index: number;
  text: string;
}

/** Stands in the text for an attachment or an app's message. */
export const PLACEHOLDER = '\ufffc';

const isArchived = (value: Value | undefined): value is Archived =>
  typeof value === 'object' && value !== null && 'className' in value;

/** Strings and numbers write their content last. */
const contentOf = (value: Value | undefined): Value =>
  isArchived(value) && /^NS(?:(?:Mutable)?String|Number)$/.test(value.className)
    ? (value.values.at(-1) ?? null)
    : (value ?? null);

/** A dictionary writes its size, and then keys and values in turn. */
function attributesOf(dictionary: Value | undefined): Map<Value, Value> {
  if (!isArchived(dictionary)) throw damaged('a run has no attributes');
  const attributes = new Map<Value, Value>();
  for (let at = 1; at < dictionary.values.length; at += 2) {
    attributes.set(contentOf(dictionary.values[at]), contentOf(dictionary.values[at + 1]));
  }
  return attributes;
}

function readRuns(stream: TypedStream): Run[] {
  stream.leave();
  const runs: Run[] = [];
  const byNumber = new Map<Value | undefined, Run['attributes']>();
  // A dictionary can also be a reference to an earlier one, which must not be read again each time.
  const byObject = new Map<Value | undefined, Run['attributes']>();
  while (!stream.atEnd) {
    const [number, length] = stream.group();
    if (typeof length !== 'number' || length < 0) throw damaged('a run has no length');
    let attributes = byNumber.get(number);
    if (!attributes) {
      const [dictionary] = stream.group();
      attributes = byObject.get(dictionary) ?? attributesOf(dictionary);
      byObject.set(dictionary, attributes);
      byNumber.set(number, attributes);
    }
    runs.push({ length, attributes });
  }
  return runs;
}

/** The NSAttributedString in `message.attributedBody`. Its runs are read only when they are asked for. */
export class AttributedBody {
  readonly text: string;
  /** False where the text is only what could be saved. */
  readonly whole: boolean;
  readonly #stream: TypedStream;
  #runs: Run[] | undefined;

  constructor(bytes: Uint8Array) {
    this.#stream = new TypedStream(bytes);
    if (!this.#stream.enter().endsWith('AttributedString')) throw damaged('it is not an attributed string');
    this.#stream.enter();
    ({ text: this.text, whole: this.whole } = this.#stream.text());
  }

  /** Empty where they are damaged: the text is worth having without them. */
  get runs(): readonly Run[] {
    try {
      this.#runs ??= readRuns(this.#stream);
    } catch {
      this.#runs = [];
    }
    return this.#runs;
  }

  /** What was said in a voice message. */
  get transcript(): string | undefined {
    if (!this.text.includes(PLACEHOLDER)) return undefined;
    const said = new Set(this.runs.map((run) => run.attributes.get('IMAudioTranscription')));
    return [...said].filter((text) => typeof text === 'string').join('\n') || undefined;
  }

  get parts(): Part[] {
    const parts: Part[] = [];
    let start = 0;
    for (const { length, attributes } of this.runs) {
      const stated = attributes.get('__kIMMessagePartAttributeName');
      const last = parts.at(-1);
      const index = typeof stated === 'number' ? stated : (last?.index ?? 0);
      const text = this.text.slice(start, start + length);
      if (last?.index === index) last.text += text;
      else parts.push({ index, text });
      start += length;
    }
    return start === this.text.length ? parts : [{ index: 0, text: this.text }];
  }
}
