import { BiteError, type Host } from '@bite/host';
import { type AppleDatabase, findDatabase } from '@bite/kit/apple-database';
import { FULL_DISK_ACCESS, howToGrant } from '@bite/kit/privacy';

export type ChatDb = AppleDatabase;

const STORE_PATH = 'Messages/chat.db';

export const FULL_DISK_ACCESS_FIX = `${howToGrant('the program that starts bite (`bite doctor` names it)', FULL_DISK_ACCESS)} and then restart it.`;

/** Undefined without Full Disk Access. */
export function chatDbUnlessDenied(host: Host): ChatDb | undefined {
  const db = findDatabase(host, 'Messages', STORE_PATH);
  if (db === 'absent') throw new BiteError('app_unavailable', `${host.libraryDir} has no ${STORE_PATH}.`);
  return db === 'denied' ? undefined : db;
}

export function requireChatDb(host: Host): ChatDb {
  const db = chatDbUnlessDenied(host);
  if (db) return db;
  const message = 'Texts can be read only with Full Disk Access: Messages does not give them to scripts.';
  throw new BiteError('fda_required', message, { fix: FULL_DISK_ACCESS_FIX });
}
