import { BiteError } from '@bite/host';

const MEGABYTE = 2 ** 20;

/** Well above what mail servers accept and mail programs write. */
const LIMITS = {
  'bytes in a message': 400 * MEGABYTE,
  'bytes in a document': 150 * MEGABYTE,
  'bytes of text in a message': 32 * MEGABYTE,
  'bytes of headers': MEGABYTE,
  'parts in a message': 10_000,
  'levels of nested parts': 50,
} as const;

export function checkLimit(what: keyof typeof LIMITS, amount: number): void {
  if (amount <= LIMITS[what]) return;
  throw new BiteError('too_large', `bite reads at most ${LIMITS[what].toLocaleString('en')} ${what}.`, {
    fix: 'Open it in Mail.',
  });
}
