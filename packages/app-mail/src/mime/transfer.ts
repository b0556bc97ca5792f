import { checkLimit } from './limits.ts';

const [TAB, LF, CR, SPACE, EQUALS] = [0x09, 0x0a, 0x0d, 0x20, 0x3d];
const HEX_VALUES = Int16Array.from({ length: 256 }, (_, code) =>
  '0123456789ABCDEF'.indexOf(String.fromCharCode(code).toUpperCase()),
);
const NOT_BASE64 = /[^A-Za-z0-9+/\s]/;

const wordsOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Whether one of four bytes is `=`: only a byte that the XOR made zero borrows into its top bit. */
function hasEquals(word: number): boolean {
  const others = word ^ 0x3d3d3d3d;
  return (((others - 0x01010101) | 0) & ~others & 0x80808080) !== 0;
}

export function decodeQuotedPrintable(encoded: Buffer): Buffer {
  const { length } = encoded;
  const bytes = Buffer.allocUnsafe(length);
  let size = 0;
  const [source, target] = [wordsOf(encoded), wordsOf(bytes)];
  for (let at = 0; at < length; at++) {
    // Four bytes at a time up to the next `=`, since this loop sees most of the bytes of all mail.
    for (let word: number; at + 4 < length && !hasEquals((word = source.getInt32(at, true))); at += 4, size += 4) {
      target.setInt32(size, word, true);
    }
    while (at < length && encoded[at] !== EQUALS) bytes[size++] = encoded[at++] as number;
    if (at === length) break;
    // Negative unless both are digits.
    const value = ((HEX_VALUES[encoded[at + 1] ?? 0] as number) << 4) | (HEX_VALUES[encoded[at + 2] ?? 0] as number);
    if (value >= 0) {
      bytes[size++] = value;
      at += 2;
      continue;
    }
    let next = at + 1;
    while (encoded[next] === SPACE || encoded[next] === TAB || encoded[next] === CR) next++;
    if (next === length || encoded[next] === LF) at = next;
    else bytes[size++] = EQUALS;
  }
  return bytes.subarray(0, size);
}

/** Some programs pad every line, and mailing lists add a footer after the end. */
function decodeBase64(encoded: Buffer): Buffer {
  const text = encoded.toString('latin1');
  const chunks: Buffer[] = [];
  for (let start = 0; start < text.length; ) {
    const padding = text.indexOf('=', start);
    const chunk = text.slice(start, padding < 0 ? undefined : padding);
    if (start > 0 && NOT_BASE64.test(chunk)) break;
    if (chunk.trim() !== '') chunks.push(Buffer.from(chunk, 'base64'));
    start += chunk.length + 1;
  }
  return chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
}

/** Each line holds its length and then six bits a character, counted from the space, which may be trimmed off. */
export function decodeUuencode(encoded: string): Buffer {
  const begin = /^begin .*/m.exec(encoded);
  const end = encoded.search(/^end\s?$/m);
  const lines = encoded.slice(begin ? begin.index + begin[0].length : 0, end < 0 ? undefined : end);
  const bitsAt = (line: string, at: number): number => ((line.charCodeAt(at) || SPACE) - SPACE) & 63;
  let size = 0;
  for (const [line] of lines.matchAll(/.+/g)) size += bitsAt(line, 0);
  checkLimit('bytes in a message', size);
  const bytes = Buffer.alloc(size);
  let written = 0;
  for (const [line] of lines.matchAll(/.+/g)) {
    for (let n = 0, count = bitsAt(line, 0); n < count; n++) {
      const at = 1 + n + Math.floor(n / 3);
      const shift = 2 * ((n % 3) + 1);
      bytes[written++] = (bitsAt(line, at) << shift) | (bitsAt(line, at + 1) >> (6 - shift));
    }
  }
  return bytes;
}

/** Undoes a Content-Transfer-Encoding, however it was spelled. */
export function decodeTransfer(encoded: Buffer, encoding: string): Buffer {
  if (/quoted.?printable/i.test(encoding)) return decodeQuotedPrintable(encoded);
  if (/base.?64/i.test(encoding)) return decodeBase64(encoded);
  return /uue/i.test(encoding) ? decodeUuencode(encoded.toString('latin1')) : encoded;
}
