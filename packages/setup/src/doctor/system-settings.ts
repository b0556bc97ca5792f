import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Host } from '@bite/host';
import type { Pane } from '@bite/kit/privacy';

const run = promisify(execFile);

/** The sandbox's faults are made up, so they open nothing. */
export async function openPane(host: Host, { link }: Pane): Promise<void> {
  if (process.platform === 'darwin' && host.mode !== 'sandbox') await run('/usr/bin/open', [link]);
}

/** The programs that started this one, nearest first, from what `ps` lists. */
function ancestors(listing: string, pid: number): string[] {
  const rows = [...listing.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)];
  const processes = new Map(
    rows.map(([, own, parent, program = '']) => [Number(own), { parent: Number(parent), program }]),
  );
  const programs: string[] = [];
  for (let next = processes.get(pid); next && programs.length < processes.size; next = processes.get(next.parent)) {
    programs.push(next.program.trim());
  }
  return programs;
}

/**
 * macOS charges disk access to the app at the top of the chain, unless something on the way has
 * disclaimed it, as Claude Desktop does. Then, and where no app started bite, it is charged to Node.
 */
export function responsibleIn(listing: string, pid: number, node: string): string {
  const chain = ancestors(listing, pid);
  if (chain.some((program) => program.endsWith('/Helpers/disclaimer'))) return node;
  const outermost = chain.findLast((program) => program.includes('.app/'));
  return outermost ? outermost.slice(0, outermost.indexOf('.app/') + '.app'.length) : node;
}

/** The program that must be given Full Disk Access for this process to have it. */
export async function responsibleProgram(): Promise<string> {
  const { stdout } = await run('/bin/ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'comm=']).catch(() => ({
    stdout: '',
  }));
  return responsibleIn(stdout, process.ppid, process.execPath);
}
