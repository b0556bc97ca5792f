import { BiteError } from '@bite/host';
import { endOf, startOf } from './dates.ts';

/** A tool's `since` and `until` in milliseconds since 1970, both included. */
export function timeSpan(input: { since?: string; until?: string }): { since?: number; until?: number } {
  const since = input.since === undefined ? undefined : startOf(input.since);
  const until = input.until === undefined ? undefined : endOf(input.until);
  if (since !== undefined && until !== undefined && since > until) {
    throw new BiteError('invalid_params', `since (${input.since}) is after until (${input.until}).`);
  }
  return { since, until };
}
