import { z } from '@bite/host';
import { decodeCursor } from '@bite/kit/cursor';
import type { MessageRow } from './reader.ts';

/** A place in the order of messages: the time received, then the row. Cursors hold one. */
export type Position = [received: number, row: number];

const position = z.tuple([z.number(), z.number()]);

export const positionOf = ({ received, row }: MessageRow): Position => [received, row];

export const positionIn = (cursor: string | undefined): Position | undefined =>
  cursor === undefined ? undefined : decodeCursor(cursor, position);

export const isOlder = (message: MessageRow, [received, row]: Position): boolean =>
  (message.received - received || message.row - row) < 0;
