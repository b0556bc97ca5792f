import { existsSync, lstatSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { BiteError, type Fields, type Host, type Terminal, type WriteContext } from '@bite/host';
import { FULL_DISK_ACCESS, paneOf } from '@bite/kit/privacy';
import { isForPerson } from './audience.ts';
import { type LocatedClient, locateClients } from './clients/catalog.ts';
import { entryPath, openSettings } from './clients/entries.ts';
import { ownFiles, stateFolders } from './data-folder.ts';
import { EXIT_PROBLEMS } from './doctor/finding.ts';
import { backupOf } from './files/settings-file.ts';

const GUARDED_APPS = ['calendar', 'reminders', 'contacts', 'mail'];

/** macOS lets no program take back its own grants. */
const GRANTS = [
  ...GUARDED_APPS.map((app) => `bite-helper in ${paneOf(app).path}`),
  `your terminal, client or node in ${FULL_DISK_ACCESS.path}, if it is there only for bite`,
];

interface Survey {
  entries: string[];
  backups: string[];
  /** Why a client's file could not be handled. */
  left: string[];
}

/** Finds bite's entries in the clients' files and, with `remove`, takes them out. */
function sweep(clients: readonly LocatedClient[], remove: boolean): Survey {
  const survey: Survey = { entries: [], backups: [], left: [] };
  for (const [client, path] of clients.flatMap((client) => client.paths.map((path) => [client, path] as const))) {
    try {
      const file = openSettings(path);
      file.remove(entryPath(client));
      if (remove) file.save({ backup: false });
      if (file.changed) survey.entries.push(path);
      // The backup of a file that cannot be read stays: it may be the last good copy.
      if (existsSync(path) && existsSync(backupOf(path))) survey.backups.push(backupOf(path));
    } catch (error) {
      survey.left.push(BiteError.from(error).message);
    }
  }
  return survey;
}

function deleteFiles({ dataDir }: Host, backups: readonly string[]): string[] {
  const files = [...ownFiles(dataDir), ...backups];
  for (const path of files) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  for (const folder of ['bin', 'libraries', 'sandbox', '.'].map((name) => join(dataDir, name))) {
    if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() && readdirSync(folder).length === 0)
      rmdirSync(folder);
  }
  return files;
}

const listed = (title: string, items: readonly string[]): string[] =>
  items.length > 0 ? [title, ...items.map((item) => `  ${item}`)] : [];

export async function uninstall(
  confirmed: boolean,
  context: WriteContext,
  terminal: Terminal,
): Promise<Fields | string> {
  const { host } = context;
  const clients = locateClients(host.env);
  const forPerson = isForPerson(terminal);

  if (!confirmed) {
    const { entries, backups, left } = sweep(clients, false);
    const files = [...ownFiles(host.dataDir), ...backups];
    if (!forPerson)
      return { would_remove_entries: entries, would_delete: files, left, revoke: GRANTS, confirm_required: true };
    const preview = [
      ...listed('bite would be taken out of:', entries),
      ...listed('These would be deleted:', files),
      ...left,
    ];
    for (const line of preview) terminal.say(line);
    if ((await context.ask('Uninstall?')) !== 'yes') return 'Nothing was changed.';
  }

  let stopped = 0;
  for (const folder of stateFolders(host.dataDir)) stopped += await terminal.stopJobs(folder);
  const { entries, backups, left } = sweep(clients, true);
  const deleted = deleteFiles(host, backups);
  if (left.length > 0) terminal.setExitCode(EXIT_PROBLEMS);
  const next = 'Restart your MCP clients, then run: npm uninstall -g bite';
  if (!forPerson) return { stopped_jobs: stopped, removed_entries: entries, deleted, left, revoke: GRANTS, next };
  return [
    ...listed('Taken out of:', entries),
    ...listed('Deleted:', deleted),
    ...left,
    ...listed('Turn off by hand:', GRANTS),
    next,
  ].join('\n');
}
