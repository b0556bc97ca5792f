import { isUtf8 } from 'node:buffer';
import { addressParser, decodeWords } from 'postal-mime';
import type { Address } from '../reader.ts';
import { decodeText } from './charset.ts';
import { parametersOf, rawField, rawParameter } from './fields.ts';
import { decodeQuotedPrintable } from './transfer.ts';

const ENCODED_WORD = /=\?([^?\s]{1,40})\?([bq])\?([^?]*)\?=/gi;
const JIS_ESCAPE = '\x1b$';
const EIGHT_BIT = /[\x80-\xff]/;

/** Rewrites as UTF-8 the words that the library misreads: those in UTF-7 and those with raw bytes. */
function mendWord(word: string, charset: string, encoding: string, text: string): string {
  if (!/utf-7/i.test(charset) && !EIGHT_BIT.test(text)) return word;
  const bytes =
    encoding.toLowerCase() === 'b'
      ? Buffer.from(text, 'base64')
      : decodeQuotedPrintable(Buffer.from(text.replaceAll('_', ' '), 'latin1'));
  return `=?utf-8?B?${Buffer.from(decodeText(bytes, charset)).toString('base64')}?=`;
}

const unicodeOf = (raw: string): string => decodeText(Buffer.from(raw.replace(ENCODED_WORD, mendWord), 'latin1'));

export const decodeField = (raw: string): string => decodeWords(unicodeOf(raw));

/** Empty where its charset would have to be guessed, which Mail does better. */
export function statedSubject(head: string): string {
  const raw = rawField(head, 'subject');
  if (raw.includes(JIS_ESCAPE) || !isUtf8(Buffer.from(raw, 'latin1'))) return '';
  const subject = decodeField(raw);
  return subject.includes('\ufffd') ? '' : subject;
}

export function parseAddresses(raw: string): Address[] {
  return addressParser(unicodeOf(raw), { flatten: true })
    .filter(({ address, name }) => address || name)
    .map(({ address = '', name }) => ({ address, ...(name && { name }) }));
}

/** A parameter that holds words, as a file name does: in encoded words, or in the numbered pieces of RFC 2231. */
export function textParameter(raw: string, wanted: string): string | undefined {
  const pieces = parametersOf(raw)
    .filter(([name]) => name.startsWith(`${wanted}*`))
    .map(([name, value]) => ({ value, number: Number(name.split('*')[1]), isEscaped: name.endsWith('*') }))
    .sort((a, b) => a.number - b.number);
  const [first] = pieces;
  if (!first?.isEscaped) {
    const value = first ? pieces.map((piece) => piece.value).join('') : rawParameter(raw, wanted);
    return value && decodeField(value);
  }
  const [prefix = '', charset] = /^([^']*)'[^']*'/.exec(first.value) ?? [];
  const unescape = (text: string): string =>
    text.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  const joined = pieces.map(({ value, isEscaped }) => (isEscaped ? unescape(value) : value)).join('');
  return decodeText(Buffer.from(joined.slice(prefix.length), 'latin1'), charset);
}
