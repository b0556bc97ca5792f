import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

/** Labels that mail programs put on UTF-8 and on Windows-1252 alike. */
const WESTERN = /^(?:|us-ascii|ascii|utf-?8|iso-?8859-1|latin-?1|windows-1252|cp1252)$/;
const UTF8_SEQUENCE = /[\xc2-\xf4][\x80-\xbf]/;
/** The one charset of mail that iconv-lite lacks. */
const JIS = /^(?:cs)?iso-?2022-?jp/;

/** Bytes as text. Without a label that says otherwise they are UTF-8 if they can be, and else Windows-1252. */
export function decodeText(bytes: Buffer, charset: string = ''): string {
  // Some suffixes say nothing of the bytes: a language, a comment, and the direction of Hebrew and Arabic.
  const label = charset
    .trim()
    .toLowerCase()
    .replace(/[*\s].*|(?<=8859-[68])-[ie]$/, '');
  if (JIS.test(label)) return new TextDecoder('iso-2022-jp').decode(bytes);
  if (!WESTERN.test(label) && iconv.encodingExists(label)) return iconv.decode(bytes, label);
  const isUnicode = isUtf8(bytes) || (label.startsWith('utf') && UTF8_SEQUENCE.test(bytes.toString('latin1')));
  return isUnicode ? bytes.toString() : iconv.decode(bytes, 'windows-1252');
}
