import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { ROUTES, RUNS, startMail } from './support/sandbox.js';

/** Spells a call as the command line does. */
function argvOf(bite, name, { confirm, ...input }) {
  const { cli } = bite.host.findTool(name).tool;
  const flags = Object.entries(input)
    .filter(([key]) => !cli.args?.includes(key))
    .flatMap(([key, value]) => [value].flat().map((item) => `--${key.replaceAll('_', '-')}=${item}`));
  const args = (cli.args ?? []).flatMap((key) => input[key] ?? []);
  return [...(cli.verb ?? name.replace('_', ' ')).split(' '), ...args, ...flags, ...(confirm ? ['--yes'] : [])];
}

const FACES = {
  MCP: async (bite) => (await bite.mcp()).call,
  'the CLI':
    (bite) =>
    async (name, input = {}) => {
      const { json, code } = await bite.cli(argvOf(bite, name, input));
      expect(code, JSON.stringify(json)).to.equal(0);
      return json;
    },
};

for (const [route, faults] of Object.entries(ROUTES)) {
  // No face knows of the routes, so the short form gives each route one face.
  const faces = Object.entries(FACES).filter(([face]) => RUNS > 1 || (face === 'MCP') === faults.length > 0);
  for (const [face, connect] of faces) {
    describe(`every Mail tool, through ${face}, ${route}`, () => {
      let mail, call, roof;
      const called = new Set();

      before(async () => {
        mail = await startMail({ faults });
        const callFace = await connect(mail);
        call = (name, input) => callFace(name, input).finally(() => called.add(name));
        roof = await mail.one({ mailbox: 'Roof' });
      });
      after(() => mail.close());

      it('lists accounts, mailboxes, messages and senders', async () => {
        const [{ accounts }, { mailboxes }, { messages }, { senders }] = await Promise.all([
          call('mail_accounts', { force_live: true }),
          call('mail_mailboxes_list', { account: 'Nordlicht', force_live: true }),
          call('mail_messages_search', { mailbox: 'inbox', subject: 'zurich', force_live: true }),
          call('mail_senders', { account: 'Gmail', mailbox: 'Receipts', force_live: true }),
        ]);
        expect(accounts.map(({ name }) => name)).to.have.members(['iCloud', 'Gmail', 'Nordlicht']);
        expect(mailboxes.find(({ role }) => role === 'inbox')).to.include({ name: 'Posteingang', unread: 4 });
        expect(messages.map(({ subject }) => subject)).to.eql(['Café Zürich on Thursday?']);
        expect(senders[0]).to.include({ address: 'billing@harborhosting.example', count: 25 });
      });

      it('opens a message, its thread and its attachment', async () => {
        const { id } = roof;
        const [{ message }, thread, read, saved] = await Promise.all([
          call('mail_message_get', { id }),
          call('mail_thread', { id }),
          call('mail_attachment_read', { id }),
          call('mail_attachment_save', { id, dir: mail.folder }),
        ]);
        expect(message.content).to.contain('rusted through');
        expect(thread.messages).to.have.length(4);
        expect(read.text).to.contain('$8,450.00');
        expect(readFileSync(saved.path, 'latin1')).to.contain('Estimate 2291');
      });

      it('sends, replies, forwards and drafts', async () => {
        const { id } = roof;
        const to = ['ann@example.com'];
        const before = mail.count('Sent%Messages');
        const results = [
          await call('mail_send', { to, subject: 'Hi', body: 'Hello', account: 'iCloud' }),
          await call('mail_reply', { id, body: 'Agreed' }),
          await call('mail_forward', { id, to, account: 'iCloud' }),
        ];
        expect(results.map(({ sent, to }) => [sent, to.length])).to.eql(Array(3).fill([true, 1]));
        expect(await call('mail_draft', { reply_to_id: id, body: 'Later' })).to.include({ drafted: true });
        expect(mail.count('Sent%Messages')).to.equal(before + 3);
        expect(await mail.search({ mailbox: 'drafts', subject: 'Leak' })).to.have.length(1);
      });

      it('makes a mailbox, and marks, moves and deletes a message', async () => {
        expect(await call('mail_mailbox_create', { name: 'House/Büro', account: 'iCloud' })).to.include({
          created: true,
        });
        expect(await call('mail_mark', { id: roof.id, flagged: false })).to.include({ marked: true });
        const moved = await call('mail_move', { id: roof.id, to_mailbox: 'Büro', confirm: true });
        expect(await mail.one({ mailbox: 'House/Büro' })).to.include({ id: moved.new_id, flagged: false });
        const deleted = await call('mail_delete', { id: moved.new_id, confirm: true });
        expect(await mail.one({ account: 'iCloud', mailbox: 'trash', subject: 'Leak' })).to.include({
          id: deleted.new_id,
        });
      });

      it('marks, moves and deletes in bulk', async () => {
        const recipes = { account: 'iCloud', from: ['weeknight'], confirm: true, wait: true };
        const results = [
          await call('mail_bulk_mark', { ...recipes, mailbox: 'inbox', read: true }),
          await call('mail_bulk_move', { ...recipes, mailbox: 'inbox', to_mailbox: 'archive' }),
          await call('mail_bulk_delete', { ...recipes, mailbox: 'archive' }),
        ];
        for (const result of results) expect(result).to.include({ state: 'done', done: 55, one_by_one: 0 });
        expect(await mail.search({ mailbox: 'trash', from: 'weeknight', unread: false, limit: 99 })).to.have.length(55);
      });

      it('has left none out', () => {
        expect([...called]).to.have.members(
          mail.host.plugins.find(({ name }) => name === 'mail').tools.map(({ name }) => name),
        );
      });
    });
  }
}
