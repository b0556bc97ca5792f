import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openWritable } from '@bite/host';
import { deliver } from '@bite/sandbox/mail';
import { startBite } from 'bite/testing';
import { indexOf } from './real-library.js';

/** A bite on a Library of its own, which `fill` is given and the test may go on changing as Mail would. */
export async function startOnLibrary(fill) {
  const library = mkdtempSync(join(tmpdir(), 'bite-mail-'));
  fill(library);
  const bite = await startBite({ library });
  return {
    ...bite,
    library,
    deliver: (message) => deliver(library, message),
    search: async (input) => (await bite.call('mail_messages_search', input)).messages,
    get: async (id) => (await bite.call('mail_message_get', { id })).message,
    sql(statements) {
      const database = openWritable(indexOf(library));
      database.exec(statements);
      database.close();
    },
    fileOf(row) {
      const isIts = (path) => new RegExp(`/${row}(\\.partial)?\\.emlx$`).test(path);
      return join(library, readdirSync(library, { recursive: true }).find(isIts));
    },
    async close() {
      await bite.close();
      rmSync(library, { recursive: true });
    },
  };
}

export const rowsOf = (messages) => messages.map(({ id }) => Number.parseInt(id, 10));
export const subjectsOf = (messages) => messages.map(({ subject }) => subject);

/** Follows `next_cursor` to the end. */
export async function pagesOf(bite, tool, input) {
  const pages = [await bite.call(tool, input)];
  while (pages.at(-1).next_cursor) pages.push(await bite.call(tool, { ...input, cursor: pages.at(-1).next_cursor }));
  return pages;
}
