import { BiteError } from '@bite/host';

/** The outcome of `work`, or a `timeout` once it has taken that long. The work itself goes on. */
export async function within<T>(ms: number, work: T | Promise<T>, message: string, fix?: string): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const overdue = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new BiteError('timeout', message, { fix })), ms);
  });
  try {
    return await Promise.race([work, overdue]);
  } finally {
    clearTimeout(timer);
  }
}
