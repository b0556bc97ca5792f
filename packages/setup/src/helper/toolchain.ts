import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { BiteError, type Runtime } from '@bite/host';
import { STAND_INS } from './recipe.ts';

export type Step = readonly [program: string, ...args: string[]];

/** The message of what it throws holds the program's stderr. */
export async function run([program, ...args]: Step, env: Runtime['env'], timeout: number = 0): Promise<string> {
  const running = promisify(execFile)(program, args, { env, timeout, killSignal: 'SIGKILL', maxBuffer: 64 << 20 });
  running.child.stdin?.end();
  return (await running).stdout;
}

/** The compiler's version. Throws, with a fix, where there is no compiler. */
export async function swiftVersion(env: Runtime['env']): Promise<string> {
  const onMac = process.platform === 'darwin';
  if (!onMac && !existsSync(STAND_INS)) {
    throw new BiteError('unsupported_platform', 'The helper needs a Mac.', {
      fix: 'Here, use --sandbox or --library, which need no helper.',
    });
  }
  try {
    // Without the tools, a Mac's swiftc is a stub that opens a dialog.
    if (onMac) await run(['xcode-select', '--print-path'], env);
    return (await run(['swiftc', '--version'], env)).split('\n')[0] ?? '';
  } catch (cause) {
    throw new BiteError('toolchain_missing', `No Swift compiler works here. ${BiteError.from(cause).message.trim()}`, {
      fix: onMac ? 'Run `xcode-select --install`, then try again.' : 'Run the command through scripts/with-swift.',
      cause,
    });
  }
}
