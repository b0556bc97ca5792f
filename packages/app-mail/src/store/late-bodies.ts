// Mail writes a message's file after its row: a moment later, days later in a new account, or never, as on Exchange.
import { statSync } from 'node:fs';
import { z } from '@bite/host';
import { FOLDER_SIZE, findMessageFile, messageFolders, sizeOfFile } from './files.ts';
import type { View } from './view.ts';

/** A message whose text the index lacks, with the size of its file: 0 if there is none. */
export type Lacking = [row: number, size: number];

/** The newest of them are watched file by file, and the others, which may be many, by their folders. */
export const watchList = z.object({
  newest: z.array(z.tuple([z.number(), z.number()])),
  /** Each as a mailbox's row and the first message row that the folder could hold. */
  folders: z.array(z.tuple([z.number(), z.number()])),
  /** When the files in those folders were last looked for. */
  since: z.number(),
});
export type WatchList = z.output<typeof watchList>;
type Folder = WatchList['folders'][number];

const MOST_FILES = 200;

const newestFirst = (lacking: readonly Lacking[]): Lacking[] => lacking.toSorted(([a], [b]) => b - a);

function byFolder(view: View, lacking: readonly Lacking[]): [...Folder, Lacking[]][] {
  return view.store.envelope.json(
    `SELECT json_group_array(json_array(mailbox, first, json(messages))) FROM (
       SELECT m.mailbox, m.ROWID - m.ROWID % ${FOLDER_SIZE} AS first, json_group_array(json(value)) AS messages
       FROM json_each(?) CROSS JOIN messages m ON m.ROWID = value ->> 0 GROUP BY 1, 2)`,
    JSON.stringify(lacking),
  );
}

function dataFolders({ layout, store }: View, mailbox: number): readonly string[] {
  const home = layout.mailboxes.find(({ row }) => row === mailbox);
  return home ? store.folders.of(home) : [];
}

const isTouched = (view: View, [mailbox, first]: Folder, since: number): boolean =>
  messageFolders(dataFolders(view, mailbox), first).some(
    (path) => (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= since,
  );

/** Whether a file may have come for one of the messages that the list does not name. */
export const hasTouchedFolder = (view: View, { folders, since }: WatchList): boolean =>
  folders.some((folder) => isTouched(view, folder, since));

/** The rows of those whose file is no longer as it was. */
export function changedFiles(view: View, lacking: readonly Lacking[], since: number): Set<number> {
  const sorted = newestFirst(lacking);
  const older = byFolder(view, sorted.slice(MOST_FILES)).filter(([mailbox, first]) =>
    isTouched(view, [mailbox, first], since),
  );
  const changed = [...byFolder(view, sorted.slice(0, MOST_FILES)), ...older].flatMap(([mailbox, , messages]) => {
    const folders = dataFolders(view, mailbox);
    return messages.filter(([row, size]) => sizeOfFile(findMessageFile(folders, row)) !== size);
  });
  return new Set(changed.map(([row]) => row));
}

/** Adds these messages to the folders that are watched already. */
export function watchListOf(
  view: View,
  lacking: readonly Lacking[],
  { folders, since }: Omit<WatchList, 'newest'>,
): WatchList {
  const sorted = newestFirst(lacking);
  const added = byFolder(view, sorted.slice(MOST_FILES)).map(([mailbox, first]): Folder => [mailbox, first]);
  const distinct = new Map([...folders, ...added].map((folder) => [folder.join(), folder]));
  return { newest: sorted.slice(0, MOST_FILES), folders: [...distinct.values()], since };
}
