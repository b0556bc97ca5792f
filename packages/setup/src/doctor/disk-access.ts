import { join } from 'node:path';
import type { Host } from '@bite/host';
import { FULL_DISK_ACCESS, howToGrant } from '@bite/kit/privacy';
import type { Finding } from './finding.ts';
import { openPane, responsibleProgram } from './system-settings.ts';

const name = 'Full Disk Access';

const STORES = {
  mail: 'Mail',
  messages: 'Messages/chat.db',
  notes: 'Group Containers/group.com.apple.notes/NoteStore.sqlite',
};

/** It has no prompt and no query: only opening the files tells. */
export async function checkDiskAccess(host: Host): Promise<Finding> {
  const stores = Object.entries(STORES)
    .filter(([app]) => host.plugins.some((plugin) => plugin.name === app))
    .map(([app, path]) => ({ app, access: host.fileAccess(join(host.libraryDir, path)) }));
  const having = (wanted: string): string =>
    stores
      .filter(({ access }) => access === wanted)
      .map(({ app }) => app)
      .join(', ');

  if (having('denied')) {
    const program = await responsibleProgram();
    return {
      name,
      state: 'problem',
      detail: `${program} may not read the stores of ${having('denied')}. Without them Mail and Notes are slow, and Messages has no history.`,
      fix: `${howToGrant(program, FULL_DISK_ACCESS)} and then restart it.`,
      mend: () => openPane(host, FULL_DISK_ACCESS),
    };
  }
  if (having('readable')) return { name, state: 'ok', detail: `The stores of ${having('readable')} can be read.` };
  return { name, state: 'note', detail: `${host.libraryDir} holds no store to read.` };
}
