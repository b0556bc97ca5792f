import type { ReadContext } from '@bite/host';
import { methods } from './methods.ts';
import { foldersIn, missingAccounts, openNotebookFor } from './places.ts';
import type { FolderRow } from './shapes.ts';

export async function listFolders(
  { account, include_deleted }: { account?: string | undefined; include_deleted?: boolean | undefined },
  context: ReadContext,
): Promise<{ folders: FolderRow[]; incomplete: string | undefined }> {
  const notebook = await openNotebookFor(context, { account });
  const folders = foldersIn(notebook, { account }).filter((folder) => include_deleted || !folder.trash);
  const scripted = folders.filter((folder) => !folder.account.stored).map((folder) => folder.id);
  const { counts: counted } =
    scripted.length > 0 ? await context.call(methods.count, { folders: scripted }) : { counts: [] };
  const counts = new Map([
    ...(notebook.store?.counts() ?? []),
    ...scripted.map((id, at) => [id, counted[at]] as const),
  ]);
  return {
    folders: folders.map(({ id, name, path, account: owner, trash }) => ({
      id,
      name,
      path: path === name ? undefined : path,
      account: owner.name,
      count: counts.get(id) ?? 0,
      deleted: trash || undefined,
    })),
    incomplete: missingAccounts(notebook),
  };
}
