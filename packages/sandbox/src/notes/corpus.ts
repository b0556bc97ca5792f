import { line } from '@bite/app-notes/formats';
import { DAY_MS } from '@bite/kit/dates';
import { prose, sentence } from '../mail/corpus.ts';
import { Random } from '../random.ts';
import { StoreWriter } from './store.ts';

const FOLDERS = 20;
const MEAN_TEXT_BYTES = 1500;
const SPAN_MS = 8 * 365 * DAY_MS;

/** Adds an account with any number of generated notes, in the vocabulary of the generated mail. */
export function addNotes(libraryDir: string, count: number): void {
  const store = new StoreWriter(libraryDir);
  const random = new Random(count);
  store.transaction(() => {
    const account = store.addAccount('Generated');
    const folders = Array.from({ length: FOLDERS }, (_, at) => store.addFolder(`Shelf ${at + 1}`, account));
    for (let made = 0; made < count; made++) {
      const lines = prose(random, random.logNormal(MEAN_TEXT_BYTES, 1)).split('\n');
      // Notes curls its quotes, so real text is seldom plain ASCII.
      const document = [line('title', sentence(random, 4)), ...lines.map((text) => line('body', text && `“${text}”`))];
      store.addNote(random.pick(folders), document, Date.now() - random.next() * SPAN_MS);
    }
  });
  store.close();
}
