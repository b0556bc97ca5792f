import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { BiteError } from '@bite/host';
import { checkLimit } from '../mime/limits.ts';

const LENGTH_LINE = /^\s*(\d{1,12})[ \t]*\r?\n/;
const PLIST_START = '<?xml';

export interface Emlx {
  /** The RFC 822 text. */
  message: Buffer;
  /** False where the file ends before its message does. */
  isWhole: boolean;
}

/** An emlx file is a byte count on a line of its own, the message, and a property list. */
export function unframe(file: Buffer): Emlx {
  const [line, count] = LENGTH_LINE.exec(file.toString('latin1', 0, 32)) ?? [];
  if (line === undefined) throw new BiteError('damaged', 'The file of this message is damaged.');
  const end = line.length + Number(count);
  const isRight = end === file.length || file.toString('latin1', end, end + 8).includes(PLIST_START);
  // A count can be wrong, and then the property list shows where the message ends.
  const plist = isRight ? -1 : file.lastIndexOf(PLIST_START);
  const hasPlist = plist >= line.length && file.includes('<plist', plist);
  return { message: file.subarray(line.length, hasPlist ? plist : end), isWhole: hasPlist || end <= file.length };
}

export function readEmlx(path: string): Emlx {
  checkLimit('bytes in a message', statSync(path).size);
  return unframe(readFileSync(path));
}

/** As much of a file as fits into `buffer`, which saves an allocation for each of many files. */
export function readStart(path: string, buffer: Buffer): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, 0));
  } finally {
    closeSync(descriptor);
  }
}
