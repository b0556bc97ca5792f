import type { Readable } from 'node:stream';
import { afterAwake } from './awake-timer.ts';

const NEWLINE = 0x0a;
const MAX_LINE_BYTES = 64 * 1024 * 1024;
/** A helper writes each line at once, so one that stops half-way will not be finished. */
const STALL_MS = 3000;

/** JSON leaves these two as they are, and some readers, such as Node 24's readline, end a line at them. */
export const lineOf = (message: object): string =>
  `${JSON.stringify(message).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;

/** Calls `onLine` for each line, until one is too long or is left unfinished. */
export function readLines(stream: Readable, onLine: (line: string) => void, onFault: (fault: string) => void): void {
  let pieces: Buffer[] = [];
  let size = 0;
  let stopWaiting: (() => void) | undefined;

  const fail = (fault: string): void => {
    pieces = [];
    stream.destroy();
    onFault(fault);
  };

  stream.on('data', (chunk: Buffer) => {
    stopWaiting?.();
    for (let start = 0; start < chunk.length && !stream.destroyed; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      pieces.push(chunk.subarray(start, end));
      size += end - start;
      if (size > MAX_LINE_BYTES) return fail(`a line of over ${MAX_LINE_BYTES / 1024 / 1024} MB`);
      if (newline < 0) break;
      const line = Buffer.concat(pieces, size).toString();
      pieces = [];
      size = 0;
      start = end + 1;
      onLine(line);
    }
    if (size > 0) stopWaiting = afterAwake(STALL_MS, () => fail('half a line'));
  });
  stream.on('end', () => size > 0 && fail('half a line'));
  stream.on('close', () => stopWaiting?.());
}
