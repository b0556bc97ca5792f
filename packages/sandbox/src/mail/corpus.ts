// Mail in bulk, for benchmarks: made-up words in a Zipf distribution, log-normal sizes and a usual mix of MIME shapes.
import { DAY_MS } from '@bite/kit/dates';
import { me } from '../cast.ts';
import { Random } from '../random.ts';
import { ACCOUNTS, type AccountKey } from './accounts.ts';
import type { Address, Letter } from './letter.ts';
import type { Filing } from './store.ts';

export interface CorpusOptions {
  count: number;
  seed?: number;
  /** A line of plain text each, where only the number of messages matters. */
  shortBodies?: boolean;
  /** Overrides where each message is filed. */
  filing?: Partial<Filing>;
  /** Overrides what each message holds, such as its sender. */
  letter?: Partial<Letter>;
}

const VOCABULARY_SIZE = 200_000;
const SENDER_COUNT = 2000;
const MEAN_TEXT_BYTES = 2027;
const MEAN_ATTACHMENT_BYTES = 100_000;
const SPAN_MS = 5 * 365 * DAY_MS;
const SYLLABLES = 'bdfgklmnprtvz'
  .split('')
  .flatMap((consonant) => ['a', 'i', 'o', 'u'].map((vowel) => consonant + vowel));

/**
 * The corpus's vocabulary, from rank 0, the commonest word, to 199,999. Of 100,000 messages, rank 150 is in
 * about 13,000, rank 2,000 in about 1,200 and rank 150,000 in about 16. No word is another's English stem.
 */
export function corpusWord(rank: number): string {
  let word = '';
  for (let rest = rank + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length)) {
    word += SYLLABLES[rest % SYLLABLES.length];
  }
  return word;
}

/** The senders, from rank 0, who writes most. */
export const corpusSender = (rank: number): Address => ({
  name: `${capitalize(corpusWord(rank + 500))} ${capitalize(corpusWord(rank + 9000))}`,
  address: `${corpusWord(rank + 500)}@${corpusWord(rank % 300)}.example`,
});

const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A rank whose probability falls as 1/rank. */
const zipf = (random: Random, size: number): number => Math.floor((size + 1) ** random.next()) - 1;

export function sentence(random: Random, words: number): string {
  return capitalize(Array.from({ length: words }, () => corpusWord(zipf(random, VOCABULARY_SIZE))).join(' '));
}

export function prose(random: Random, bytes: number): string {
  let text = '';
  while (text.length < bytes) text += `${sentence(random, random.int(5, 16))}.${random.chance(0.3) ? '\n\n' : ' '}`;
  return text.trimEnd();
}

const CELL = `<td align="left" valign="top" style="padding:12px 24px;font-family:Helvetica,Arial,sans-serif;font-size:15px;line-height:22px;color:#333333">`;
const SPACER = `<tr>${CELL}<a href="https://click.example/t?u=8f14e45fceea167a&amp;id=c9f0f895fb98ab91"><img src="https://img.example/spacer.gif" width="600" height="1" border="0" alt=""></a></td></tr>\n`;

/** The text in the table soup of a mailing tool, 30 to 60 KB of it once encoded. */
function markup(random: Random, text: string): string {
  const rows = text.split('\n\n').map((paragraph) => `<tr>${CELL}${paragraph}</td></tr>\n`);
  const padding = SPACER.repeat(Math.floor(random.int(25_000, 52_000) / SPACER.length));
  return `<html><head><style>td { margin: 0 }</style></head><body><table>\n${rows.join('')}${padding}</table></body></html>`;
}

/** A quarter plain, 45% plain and HTML, a fifth HTML alone, and a tenth with an attachment. */
function body(random: Random): Pick<Letter, 'text' | 'html' | 'htmlOnly' | 'attachments'> {
  const text = prose(random, random.logNormal(MEAN_TEXT_BYTES - 40, 1));
  const shape = random.next();
  if (shape < 0.25) return { text };
  if (shape < 0.9) return { text, html: markup(random, text), htmlOnly: shape >= 0.7 };
  const bytes = Buffer.alloc(Math.ceil(random.logNormal(MEAN_ATTACHMENT_BYTES, 1)), random.uuid());
  return { text, attachments: [{ name: `${corpusWord(random.int(0, 5000))}.jpg`, type: 'image/jpeg', bytes }] };
}

/** Oldest first, as Mail would have received them. */
export function* corpus(options: CorpusOptions): Generator<[Letter, Filing]> {
  const { count, seed = 1, shortBodies } = options;
  const random = new Random(seed);
  const start = Date.now() - SPAN_MS;
  const latest = new Map<AccountKey, Letter>();
  for (let n = 0; n < count; n++) {
    const account = options.filing?.account ?? random.pick<AccountKey>(['personal', 'gmail', 'work']);
    const mailbox =
      options.filing?.mailbox ?? random.pick(['inbox', 'inbox', 'inbox', 'inbox', ...Array(5).fill('archive'), 'sent']);
    const myself = { name: me.name, address: ACCOUNTS[account].addresses[0] };
    const other = corpusSender(zipf(random, SENDER_COUNT));
    const parent = random.chance(0.2) ? latest.get(account) : undefined;
    const content = shortBodies ? { text: sentence(random, 8) } : body(random);
    const letter: Letter = {
      messageId: `${seed}.${n}@corpus.example`,
      references: parent && [...(parent.references ?? []), parent.messageId],
      date: start + (SPAN_MS * n) / count,
      from: mailbox === 'sent' ? myself : other,
      to: [mailbox === 'sent' ? other : myself],
      subject: parent ? parent.subject.replace(/^(Re: )?/, 'Re: ') : sentence(random, random.int(3, 8)),
      list: content.htmlOnly && mailbox !== 'sent' ? other.address.replace('@', '.') : undefined,
      ...content,
      ...options.letter,
    };
    latest.set(account, letter);
    const unread = mailbox === 'inbox' && random.chance(0.2);
    yield [letter, { account, mailbox, unread, flagged: random.chance(0.01), ...options.filing }];
  }
}
