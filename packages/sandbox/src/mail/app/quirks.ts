import type { Mac } from '../../app.ts';

/** Ways in which the real Mail fails now and then, and mostly in silence. A test turns them on. */
export type Quirk =
  | 'drops-html'
  | 'drops-inserted-text'
  | 'drops-all-text'
  | 'drops-attachments'
  | 'adds-recipient'
  | 'changes-sender'
  | 'refuses-to-send'
  | 'ignores-changes'
  | 'stalls-half-way'
  | 'fails-to-list-nothing'
  | 'receives-between-columns';

export interface Quirks {
  has: (quirk: Quirk) => boolean;
  set: (quirk: Quirk, on: boolean) => void;
}

export const quirksOf = (mac: Mac): Quirks => {
  const quirks = mac.collection<true>('quirks');
  return {
    has: (quirk) => quirks.get(quirk) ?? false,
    set: (quirk, on) => (on ? quirks.put(quirk, true) : void quirks.delete(quirk)),
  };
};
