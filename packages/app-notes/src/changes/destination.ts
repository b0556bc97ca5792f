import { answersTo, BiteError, findPlace, nameKey, type ReadContext } from '@bite/host';
import { type Destination, methods } from '../methods.ts';
import { type Account, type Folder, placeFolder } from '../note.ts';
import { foldersNamed, foldersOf, type Notebook } from '../places.ts';
import { isTrashName } from '../scripted/trash.ts';

/** Where a note is to go. The folder may not exist yet. */
export interface Target {
  folder: Folder;
  into: Destination;
}

export const existing = (folder: Folder): Target => ({
  folder,
  into: { account: folder.account.id, folder: folder.id, make: [] },
});

/** Asked of Notes, since neither the order of accounts nor a folder's name says which is the default. */
export async function defaultFolder(
  notebook: Notebook,
  account: Account | undefined,
  context: ReadContext,
): Promise<Folder> {
  const { id } = await context.call(methods.defaultFolder, { account: account?.id });
  const folder = notebook.folders.get(id);
  if (folder) return folder;
  throw new BiteError('invalid_params', 'There is no default folder to use.', { fix: 'Name an account and a folder.' });
}

async function newFolder(
  notebook: Notebook,
  account: Account | undefined,
  path: string,
  context: ReadContext,
): Promise<Target> {
  const names = path.split('/').map((name) => name.trim());
  const folders = foldersOf(notebook, account).filter((folder) => !folder.trash);
  let above: Folder[] = [];
  let depth = names.length;
  while (above.length === 0 && --depth > 0) {
    const start = names.slice(0, depth).join('/');
    above = folders.filter((folder) => folder.aliases?.some((alias) => nameKey(alias) === nameKey(start)));
  }
  const parent = above.length > 0 ? findPlace(above, 'folder', names.slice(0, depth).join('/')) : undefined;
  // A path may begin with its account, as it may for a folder that exists.
  const named =
    parent || names.length === 1 ? undefined : notebook.accounts.find((one) => answersTo(one, names[0] ?? ''));
  if (account && named && named !== account) {
    throw new BiteError('invalid_params', `The folder must be in ${account.name}, not in ${named.name}.`);
  }
  const owner = parent?.account ?? named ?? account ?? (await defaultFolder(notebook, undefined, context)).account;
  const make = names.slice(named ? 1 : depth);
  const folder = make.reduce<Account | Folder>(
    (place, name) => placeFolder({ id: '', name }, place),
    parent ?? owner,
  ) as Folder;
  if (make.some((name) => name === '' || isTrashName(name)) || context.host.isHidden(folder)) {
    throw new BiteError('invalid_params', 'A folder of that name cannot be created.', { fix: 'Choose another name.' });
  }
  return { folder, into: { account: owner.id, folder: parent?.id, make } };
}

/** The one folder of that name, in `account` if there is one. A missing folder is made only with `create`. */
export async function findTarget(
  notebook: Notebook,
  { account, name, create }: { account: Account | undefined; name: string; create: boolean | undefined },
  context: ReadContext,
): Promise<Target> {
  const folders = foldersOf(notebook, account);
  if (!folders.some((folder) => answersTo(folder, name))) {
    if (create) return newFolder(notebook, account, name, context);
    try {
      findPlace(folders, 'folder', name);
    } catch (error) {
      const only = account ? `Only the folders of ${account.name} count here. ` : '';
      throw new BiteError('not_found', BiteError.from(error).message, { fix: `${only}Set create_folder to make it.` });
    }
  }
  const folder = findPlace(foldersNamed(folders, name), 'folder', name);
  if (!folder.trash) return existing(folder);
  throw new BiteError('invalid_params', `Notes cannot be put in ${folder.name}.`, { fix: 'Use notes_delete.' });
}
