import { messageIdOf } from '../mime/fields.ts';
import { readStart } from './emlx.ts';
import { findMessageFile } from './files.ts';
import type { Store } from './store.ts';
import type { StoredMessage } from './view.ts';

/** Enough for the headers. */
const buffer = Buffer.allocUnsafe(32_768);

/** Fills in from their files the Message-IDs that the database lacks: some from macOS 26 on, and all before. */
export function addMessageIds(store: Store, messages: StoredMessage[]): StoredMessage[] {
  for (const message of messages) {
    const path = message.messageId ? undefined : findMessageFile(store.folders.of(message.home), message.row);
    if (path === undefined) continue;
    try {
      const start = readStart(path, buffer);
      const end = start.indexOf('\n\n');
      message.messageId = messageIdOf(start.toString('latin1', 0, end < 0 ? undefined : end));
    } catch {
      // A file that cannot be read costs its message the link, and the listing nothing.
    }
  }
  return messages;
}
