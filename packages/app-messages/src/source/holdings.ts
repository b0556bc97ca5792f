/** The passages of one day of a chat share a stamp. */
export const stampOf = (chat: number, day: number, digest: string): string => `${chat}:${day}:${digest}`;

const keyOf = (stamp: string): string => stamp.slice(0, stamp.lastIndexOf(':'));
const dayOf = (key: string): number => Number(key.split(':')[1]);

type Held = [id: string, stamp: string];

/** What the index holds of each day of each chat, kept level with it during one crawl. */
export class Holdings {
  readonly #days = new Map<string, Held[]>();
  readonly #seen = new Set<string>();

  constructor(known: Iterable<Held>) {
    for (const held of known) {
      const key = keyOf(held[1]);
      const day = this.#days.get(key);
      if (day) day.push(held);
      else this.#days.set(key, [held]);
    }
  }

  /** Notes that this day exists, and tells whether the index has it as it is now. */
  see(stamp: string): boolean {
    this.#seen.add(keyOf(stamp));
    return this.#days.get(keyOf(stamp))?.every(([, held]) => held === stamp) ?? false;
  }

  /** Gives a day these passages, and returns the ids that it no longer has. */
  replace(stamp: string, ids: readonly string[]): string[] {
    const key = keyOf(stamp);
    const kept = new Set(ids);
    const gone = (this.#days.get(key) ?? []).map(([id]) => id).filter((id) => !kept.has(id));
    this.#days.delete(key);
    if (ids.length > 0)
      this.#days.set(
        key,
        ids.map((id) => [id, stamp]),
      );
    return gone;
  }

  /** The ids of the days that were not seen, which are no longer held. */
  dropUnseen(): string[] {
    const unseen = [...this.#days].filter(([key]) => !this.#seen.has(key));
    for (const [key] of unseen) this.#days.delete(key);
    // A rebuild blanks the stamps, so a passage that was just written again is also listed under no day.
    const held = new Set(unseen.length > 0 ? [...this.#days.values()].flat().map(([id]) => id) : []);
    return unseen.flatMap(([, day]) => day.map(([id]) => id)).filter((id) => !held.has(id));
  }

  since(day: number): Held[] {
    return [...this.#days].flatMap(([key, held]) => (dayOf(key) >= day ? held : []));
  }
}
