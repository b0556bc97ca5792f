import { BiteError, type Host, type ReadContext } from '@bite/host';
import { within } from '@bite/kit/patience';
import { methods } from '../methods.ts';
import type { ListedAccount } from '../note.ts';
import type { NoteStore } from '../store/note-store.ts';
import { rememberAccounts } from './known-accounts.ts';
import { isTrashName } from './trash.ts';

/** How long a read of the store waits for Notes, and how long it then stops asking. */
const PATIENCE_MS = 5000;
const REST_MS = 30_000;

/** Only iCloud and On My Mac have a Recently Deleted. IMAP and Exchange accounts are other entities. */
export const hasTrash = (accountId: string): boolean => accountId.includes('/ICAccount/');

/** The accounts as scripting lists them, without those whose ids begin with `except`. */
export async function scriptedAccounts(context: ReadContext, except?: string): Promise<ListedAccount[]> {
  const { accounts } = await context.call(methods.accounts, { except });
  const listed = accounts.map(({ id, name, folders }) => ({
    id,
    name,
    folders: folders.map((folder) => ({
      ...folder,
      trash: hasTrash(id) && folder.parent === id && isTrashName(folder.name),
    })),
  }));
  rememberAccounts(context.host, except ? 'others' : 'all', listed);
  return listed;
}

const failures = new WeakMap<Host, { error: BiteError; until: number }>();

/** The accounts that are not in the store. A failure is returned, since the store can be read all the same. */
export async function otherAccounts(store: NoteStore, context: ReadContext): Promise<ListedAccount[] | BiteError> {
  const { host } = context;
  const failure = failures.get(host);
  if (failure && Date.now() < failure.until) return failure.error;
  try {
    return await within(PATIENCE_MS, scriptedAccounts(context, store.prefix), 'Notes did not answer in time.');
  } catch (thrown) {
    context.signal.throwIfAborted();
    const error = BiteError.from(thrown);
    if (error.code === 'timeout') failures.set(host, { error, until: Date.now() + REST_MS });
    return error;
  }
}
