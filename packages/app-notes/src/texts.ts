import { BiteError, type Host, type ReadContext } from '@bite/host';
import type { Entry } from './note.ts';
import { scriptedTexts } from './scripted/notes.ts';
import { Searchable } from './searchable.ts';
import type { NoteStore } from './store/note-store.ts';

/** Scripted dates are in whole seconds, so a note this fresh can change again and keep its stamp. */
const SETTLING_MS = 2000;

interface Remembered {
  stamp: string;
  /** Undefined for a damaged note. */
  searchable: Searchable | undefined;
  /** Only for a scripted note: the store gives a text again in no time. */
  text?: string;
  provisional?: boolean;
}

const memories = new WeakMap<Host, Map<string, Remembered>>();

/** Undefined for a note that is damaged or too large, which must not stop a search of the others. */
export function unlessDamaged(read: () => string): string | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof BiteError && ['damaged', 'too_large'].includes(error.code)) return undefined;
    throw error;
  }
}

/** The words of notes, remembered between calls for as long as each note stays the same. */
export class Texts {
  readonly #store: NoteStore | undefined;
  readonly #context: ReadContext;
  readonly #memory: Map<string, Remembered>;

  constructor(store: NoteStore | undefined, context: ReadContext) {
    this.#store = store;
    this.#context = context;
    this.#memory = memories.get(context.host) ?? new Map();
    memories.set(context.host, this.#memory);
  }

  /** Must come before any other use of a scripted note. */
  async fetch(scripted: readonly Entry[]): Promise<void> {
    const missing = scripted.filter((entry) => this.#recall(entry)?.provisional ?? true);
    const askedAt = Date.now();
    const texts = await scriptedTexts(missing, this.#context);
    for (const { id, stamp, updated } of missing) {
      const text = texts.get(id);
      const provisional = Math.abs(askedAt - updated) < SETTLING_MS;
      if (text !== undefined) this.#memory.set(id, { stamp, text, searchable: new Searchable(text), provisional });
    }
  }

  /** Undefined where the text could not be had. */
  original(entry: Entry): string | undefined {
    const store = this.#store;
    return store?.holds(entry.id) ? unlessDamaged(() => store.text(entry)) : this.#recall(entry)?.text;
  }

  searchable(entry: Entry): Searchable | undefined {
    const known = this.#recall(entry);
    if (known || !this.#store?.holds(entry.id)) return known?.searchable;
    const text = this.original(entry);
    const searchable = text === undefined ? undefined : new Searchable(text);
    this.#memory.set(entry.id, { stamp: entry.stamp, searchable });
    return searchable;
  }

  #recall({ id, stamp }: Entry): Remembered | undefined {
    const known = this.#memory.get(id);
    return known?.stamp === stamp ? known : undefined;
  }
}
