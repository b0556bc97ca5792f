export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    // Not ours, if it exists at all.
    return false;
  }
}

const ANSWER_LASTS_MS = 5000;
const NO_MATCH = 1;
const answers = new Map<string, { expires: number; answer: Promise<boolean> }>();

async function askPgrep(name: string): Promise<boolean> {
  const { execFile } = await import('node:child_process');
  const args = ['-x', '-U', String(process.getuid?.()), name];
  return new Promise((resolve) => {
    execFile('/usr/bin/pgrep', args, { timeout: ANSWER_LASTS_MS }, (error) => resolve(error?.code !== NO_MATCH));
  });
}

/** Whether this user has a process of that name. False only where that is certain. */
export function hasProcess(name: string): Promise<boolean> {
  const known = answers.get(name);
  if (known && Date.now() < known.expires) return known.answer;
  const answer = askPgrep(name);
  answers.set(name, { expires: Date.now() + ANSWER_LASTS_MS, answer });
  return answer;
}
