import { BiteError } from '@bite/host';

const PATIENCE_MS = 8000;

/** One app that hangs must not hold up a search of the others. The work itself goes on. */
export async function inTime<T>(app: string, work: T | Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const overdue = new Promise<never>((_resolve, reject) => {
    const message = `${app} did not answer within ${PATIENCE_MS / 1000} s.`;
    timer = setTimeout(() => reject(new BiteError('timeout', message, { fix: 'Search again.' })), PATIENCE_MS);
  });
  try {
    return await Promise.race([work, overdue]);
  } finally {
    clearTimeout(timer);
  }
}
