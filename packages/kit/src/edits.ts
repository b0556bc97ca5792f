import { isDeepStrictEqual } from 'node:util';
import { BiteError, type Fields } from '@bite/host';

export const invalid = (message: string, fix?: string): BiteError => new BiteError('invalid_params', message, { fix });

export const changedSince = (what: string): BiteError =>
  new BiteError('conflict', `${what} has been changed or deleted since, so it was left alone.`, {
    fix: 'Look at it again first.',
  });

/** Without the fields that are undefined. */
export const present = <T extends object>(fields: T): T =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;

/** The fields of `wanted` that `actual` does not have: what a write must set to get from one to the other. */
export const differing = <T extends object>(wanted: T, actual: T): Partial<T> =>
  Object.fromEntries(
    Object.entries(wanted).filter(
      ([name, value]) => value !== undefined && !isDeepStrictEqual(value, (actual as Fields)[name]),
    ),
  ) as Partial<T>;

/** Refuses an update that names nothing, or that both sets and clears a field. */
export function checkEdit(named: Fields, clear: readonly string[]): void {
  const both = clear.find((name) => named[name] !== undefined);
  if (both) throw invalid(`${both} is both given and in clear.`);
  if (clear.length === 0 && Object.keys(present(named)).length === 0) throw invalid('Name a field to change.');
}

export function checkLength(name: string, text: string | undefined, most: number): void {
  if (text === undefined || text.length <= most) return;
  throw new BiteError('too_large', `${name} has ${text.length} characters; the limit is ${most}.`);
}
