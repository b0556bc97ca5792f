import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import app, { deliver, MailStore, quirksOf } from '@bite/sandbox/mail';
import { appleEvents, startApp } from '@bite/sandbox/testing';
import { startBite } from 'bite/testing';
import { parseMessage } from '../../src/mime/message.ts';

export const ROUTES = { 'with disk access': [], 'without disk access': ['no-disk-access'] };

/** Set BITE_TEST_RUNS for the long form of the tests. */
export const RUNS = Number(process.env.BITE_TEST_RUNS ?? 1);

/** A crawl that a listing started would defer the next. */
const withoutCrawls = (toml = '') => `auto_refresh_hours = 0\n${toml}`;

/** A test bite, with ways to look behind it at what the simulated Mail really holds. */
export async function startMail(options = {}) {
  const bite = await startBite({ ...options, config: withoutCrawls(options.config) });
  const { libraryDir } = bite.host;
  const { mac, scripting } = await startApp(bite.host, 'mail', app);
  const store = new MailStore(libraryDir);
  const folder = mkdtempSync(join(tmpdir(), 'bite-files-'));
  const search = async (filter) => (await bite.call('mail_messages_search', { force_live: true, ...filter })).messages;
  const { close, configure } = bite;
  return Object.assign(bite, {
    scripting,
    store,
    folder,
    search,
    one: async (filter) => (await search({ limit: 1, ...filter }))[0],
    configure: (toml) => configure(withoutCrawls(toml)),
    events: () => appleEvents(bite.host, 'mail'),
    unsent: () => mac.collection('outgoing').all(),
    count: (pattern) =>
      store.all('SELECT total(total_count) AS n FROM mailboxes WHERE url LIKE ?', `%/${pattern}`)[0].n,

    async receive(message) {
      const row = deliver(libraryDir, message);
      return (await bite.call('mail_message_get', { id: String(row) })).message;
    },

    file(name, text = 'some text') {
      writeFileSync(join(folder, name), text);
      return join(folder, name);
    },

    /** The last message to be filed in a mailbox, parsed from its source. */
    newestIn(account, role) {
      const mailbox = store.mailbox(account, role);
      const [{ id }] = store.all(
        'SELECT max(ROWID) AS id FROM messages WHERE mailbox = ?1 OR ROWID IN (SELECT message_id FROM labels WHERE mailbox_id = ?1)',
        mailbox.id,
      );
      const source = store.files(store.home(mailbox), id).readSource();
      return { source, ...parseMessage(Buffer.from(source)) };
    },

    /** Every message's mailboxes and marks, with nothing that a move renumbers. */
    state: () =>
      store
        .all(`SELECT global_message_id || ' ' || mailbox || ' ' || flags || ' ' ||
                (SELECT json_group_array(mailbox_id ORDER BY mailbox_id) FROM labels WHERE message_id = m.ROWID) AS line
              FROM messages m ORDER BY line`)
        .map(({ line }) => line),

    async withQuirk(quirk, work) {
      quirksOf(mac).set(quirk, true);
      try {
        return await work();
      } finally {
        quirksOf(mac).set(quirk, false);
      }
    },

    async close() {
      mac.close();
      store.close();
      rmSync(folder, { recursive: true });
      await close();
    },
  });
}
