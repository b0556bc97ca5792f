import type { SingleBar } from 'cli-progress';
import type { Answer } from '../api/context.ts';
import type { Progress } from '../api/job.ts';
import { cleanText } from '../pipeline/clean.ts';
import type { Scope } from '../pipeline/scope.ts';

export const say = (line: string): void => console.error(cleanText(line));

async function ask(question: string): Promise<Answer> {
  if (!process.stdin.isTTY) return 'cannot-ask';
  const { createInterface } = await import('node:readline');
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await new Promise<string>((resolve) => {
    lines.once('close', () => resolve('')).question(`${cleanText(question)} [y/N] `, resolve);
  });
  lines.close();
  return /^y(es)?$/i.test(reply.trim()) ? 'yes' : 'no';
}

/** The scope of a call from the command line, with a progress bar where there is a terminal to draw it on. */
export async function terminalScope(): Promise<Scope & { finish(): void }> {
  const bars = process.stderr.isTTY ? (await import('cli-progress')).default : undefined;
  let bar: SingleBar | undefined;
  const progress = ({ done, total = done, message = '' }: Progress): void => {
    if (!bars) return;
    if (!bar) {
      bar = new bars.SingleBar(
        { format: '{bar} {value}/{total} {message}', clearOnComplete: true, linewrap: true },
        bars.Presets.shades_classic,
      );
      bar.start(total, done, { message: '' });
    }
    bar.setTotal(total);
    bar.update(done, { message: cleanText(message) });
  };
  return {
    caller: { face: 'cli', client: 'cli' },
    connection: 'cli',
    signal: new AbortController().signal,
    deadline: Number.POSITIVE_INFINITY,
    ask,
    progress,
    finish: () => bar?.stop(),
  };
}
