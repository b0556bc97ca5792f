import { relative, sep } from 'node:path';
import { BiteError, formatTime, type ReadContext, z } from 'bite/plugin';
import { type NativeItem, readItem } from './methods.ts';

type Reader = Pick<ReadContext, 'call'>;

export const pathInput = z.string().regex(/^(\/|~$|~\/)[^\0]*$/, 'expected a path that begins with / or ~/');

export const item = z.object({
  path: z.string(),
  kind: z.string(),
  bytes: z.number().optional(),
  modified: z.string().optional(),
  tags: z.array(z.string()).optional(),
});

export const present = (native: NativeItem): z.output<typeof item> => ({
  ...native,
  modified: native.modified === undefined ? undefined : formatTime(native.modified),
});

/** An agent gets what Finder shows of the home folder: nothing hidden, and nothing of ~/Library. */
export function isInReach(path: string, home: string): boolean {
  const steps = relative(home, path).split(sep);
  return steps[0]?.toLowerCase() !== 'library' && steps.every((step) => !step.startsWith('.'));
}

/** Undefined for what does not exist or is out of reach, judged by its real path. */
export async function lookUp(path: string, context: Reader): Promise<(NativeItem & { home: string }) | undefined> {
  const { home, item: found } = await context.call(readItem, { path });
  return found && isInReach(found.path, home) ? { ...found, home } : undefined;
}

export async function findItem(path: string, context: Reader): Promise<NativeItem & { home: string }> {
  const found = await lookUp(path, context);
  if (found) return found;
  throw new BiteError('not_found', `${path} is not among the visible files of the home folder.`);
}
