import { BiteError, type z } from '@bite/host';

/** Makes a position opaque, for `next_cursor`. */
export const encodeCursor = (position: unknown): string => Buffer.from(JSON.stringify(position)).toString('base64url');

export function decodeCursor<S extends z.ZodType>(cursor: string, schema: S): z.output<S> {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch (cause) {
    throw new BiteError('invalid_params', 'cursor is not one that this tool gave out.', {
      fix: 'Pass the next_cursor of the page before, or leave it out to start again.',
      cause,
    });
  }
}
