import { within } from '@bite/kit/patience';

const PATIENCE_MS = 8000;

/** One app that hangs must not hold up a search of the others. The work itself goes on. */
export const inTime = <T>(app: string, work: T | Promise<T>): Promise<T> =>
  within(PATIENCE_MS, work, `${app} did not answer within ${PATIENCE_MS / 1000} s.`, 'Search again.');
