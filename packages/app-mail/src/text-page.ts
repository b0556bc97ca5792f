import { z } from '@bite/host';
import { decodeCursor, encodeCursor } from '@bite/kit/cursor';

const PAGE_LENGTH = 20_000;

export const pageFields = { truncated: z.boolean().optional(), next_cursor: z.string().optional() };

/** A long text, a page at a time. A page ends between two characters, never inside one. */
export function pageOfText(
  whole: string,
  cursor: string | undefined,
  length: number = PAGE_LENGTH,
): { text: string; truncated?: true; next_cursor?: string } {
  const start = cursor === undefined ? 0 : decodeCursor(cursor, z.int().min(0));
  if (start + length >= whole.length) return { text: whole.slice(start) };
  const end = start + length - ((whole.codePointAt(start + length - 1) ?? 0) > 0xffff ? 1 : 0);
  return { text: whole.slice(start, end), truncated: true, next_cursor: encodeCursor(end) };
}
