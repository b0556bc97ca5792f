import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MessageStore } from '@bite/sandbox/messages';
import { startBite } from 'bite/testing';

/** A path in the folder of real files. Without that folder, the test is skipped. */
export function testData(test, ...path) {
  if (!process.env.BITE_TEST_DATA) test.skip();
  return join(process.env.BITE_TEST_DATA, ...path);
}

/** A bite on a Library whose chat.db the test writes. */
export async function startOnStore({ schema, before, ...options } = {}) {
  const library = mkdtempSync(join(tmpdir(), 'bite-messages-'));
  before?.(library);
  const store = new MessageStore(library, schema);
  const bite = await startBite({ library, ...options });
  const close = async () => {
    await bite.close();
    store.close();
    rmSync(library, { recursive: true, force: true });
  };
  return { bite, store, library, close };
}

export const textsOf = ({ messages }) => messages.map(({ text }) => text);
