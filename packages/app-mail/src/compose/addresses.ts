import { BiteError } from '@bite/host';
import { addressParser } from 'postal-mime';
import { isAddress } from '../message-row.ts';
import type { Address, MessageContent } from '../reader.ts';

export const keyOf = ({ address }: Address): string => address.toLowerCase();

/** A header holds one line. */
export const oneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').trim();

/** Each text may be `ann@example.com`, `Ann <ann@example.com>`, or several of these with commas between. */
export function parseRecipients(texts: readonly string[] = []): Address[] {
  return texts.flatMap((text) => {
    const parsed = addressParser(text.replace(/^mailto:/i, ''), { flatten: true });
    // The parser takes a second address without its comma for the first one's name, and would lose it.
    const hasLostOne = parsed.some(
      ({ name, address }) => name.includes('@') && name !== address && !text.includes(`"${name}"`),
    );
    if (
      parsed.length > 0 &&
      !hasLostOne &&
      !/[\r\n]/.test(text.trim()) &&
      parsed.every(({ address = '' }) => isAddress(address))
    ) {
      return parsed.map(({ address = '', name }) => ({ address, name: oneLine(name) || undefined }));
    }
    throw new BiteError('invalid_params', `${JSON.stringify(text)} is not an email address.`, {
      fix: 'Write ann@example.com or Ann <ann@example.com>. contacts_search finds the address for a name.',
    });
  });
}

export interface Recipients {
  to: Address[];
  cc: Address[];
  bcc: Address[];
}

/** Each address stays in the most visible field that has it. */
export function withoutRepeats({ to, cc, bcc }: Recipients): Recipients {
  const seen = new Set<string>();
  const isNew = (address: Address): boolean => !seen.has(keyOf(address)) && Boolean(seen.add(keyOf(address)));
  return { to: to.filter(isNew), cc: cc.filter(isNew), bcc: bcc.filter(isNew) };
}

/** Whom a reply goes to. One to the user's own message goes on to those who got that. */
export function replyRecipients(
  original: MessageContent,
  toAll: boolean,
  own: readonly string[],
): Omit<Recipients, 'bcc'> {
  const usable = (list: readonly Address[]): Address[] =>
    list
      .filter(({ address }) => isAddress(address))
      .map(({ address, name }) => ({ address, name: name && oneLine(name) }));
  const others = (list: readonly Address[]): Address[] =>
    usable(list).filter((address) => !own.includes(keyOf(address)));
  const authors = usable(original.replyTo.length > 0 ? original.replyTo : original.from ? [original.from] : []);
  const isOwn = others(authors).length === 0 && authors.length > 0;
  const to = others(isOwn ? original.to : authors);
  const cc = toAll ? others([...original.to, ...original.cc]) : [];
  // A note to oneself has nobody else to answer.
  return to.length > 0 ? { to, cc } : { to: cc.length > 0 ? cc : authors, cc: [] };
}
