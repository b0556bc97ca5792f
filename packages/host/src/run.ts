import { JOB_FLAG } from './jobs/spawn.ts';
import type { Product } from './product.ts';

export type { Product };

/** Each face loads only when it is the one asked for. */
async function dispatch(product: Product, argv: string[]): Promise<void> {
  const [first, second = ''] = argv;
  if (first === JOB_FLAG) return (await import('./jobs/worker.ts')).runJob(product, second);
  return (await import('./cli/main.ts')).runCli(product, argv);
}

/** Runs bite as a program, and ends the process once its output is written. */
export async function run(product: Product, argv: string[]): Promise<void> {
  const write = process.stdout.write.bind(process.stdout);
  // A reader that has gone, such as `head`, is no fault.
  process.stdout.on('error', () => process.exit());
  await dispatch(product, argv);
  write('', () => process.exit());
}
