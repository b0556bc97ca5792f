import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import { startBite } from 'bite/testing';
import { expect } from 'chai';

/** About 10,000 tokens, past which Claude Code warns of a result. */
const MOST_CHARACTERS = 25_000;

describe("every tool's results, previews and dry runs, over MCP", () => {
  const ajv = new Ajv({ validateFormats: false });
  const called = new Set();
  let bite;
  let mcp;
  let tools;
  let dir;
  before(async () => {
    bite = await startBite();
    mcp = await bite.mcp();
    ({ tools } = await mcp.listTools());
    dir = mkdtempSync(join(tmpdir(), 'bite-results-'));
  });
  after(async () => {
    await bite.close();
    rmSync(dir, { recursive: true });
  });

  const toolNamed = (name) => tools.find((tool) => tool.name === name);

  async function call(name, input = {}) {
    const result = await mcp.call(name, input);
    expect(ajv.validate(toolNamed(name).outputSchema, result), `${name}: ${ajv.errorsText()}`).to.equal(true);
    expect(JSON.stringify(result).length, name).to.be.below(MOST_CHARACTERS);
    called.add(name);
    return result;
  }

  /** Takes a write through its dry run and its preview, if it has one, to its result. */
  async function write(name, input = {}) {
    expect(await call(name, { ...input, dry_run: true }), name).to.include({ dry_run: true });
    const first = await call(name, input);
    return first.confirm_required ? call(name, { ...input, confirm: true }) : first;
  }

  it('fit their schemas, and are short, where a read needs no arguments', async () => {
    for (const { name, annotations, inputSchema } of tools) {
      if (annotations.readOnlyHint && !inputSchema.required && !inputSchema.properties.query) await call(name);
    }
  });

  it('fit in Calendar', async () => {
    const [{ id }] = (await call('calendar_events_search', { text: 'stand-up' })).events;
    await call('calendar_event_get', { id });
    await call('calendar_availability', { from: '2041-03-11', to: '2041-03-15', working_hours: [{}] });
    const series = { title: 'Walk', start: '2041-03-11T09:00', recurrence: { freq: 'daily', count: 3 } };
    const { event } = await write('calendar_event_create', series);
    await write('calendar_event_update', { id: event.id, location: 'Park' });
    await write('calendar_event_delete', { id: event.id, span: 'all' });
  });

  it('fit in Reminders', async () => {
    const { list } = await write('reminders_list_create', { title: 'Errands' });
    const { reminder } = await write('reminders_create', { title: 'Post', list_id: list.id, due: '2041-03-11T09:00' });
    const moved = await write('reminders_update', { id: reminder.id, list: 'Work' });
    await write('reminders_delete', { id: moved.reminder.id });
  });

  it('fit in Contacts', async () => {
    const { contact } = await write('contacts_create', { first: 'Ada', emails: ['work=ada@example.com'] });
    await write('contacts_update', { id: contact.id, birthday: '--12-10', note: 'Counts' });
    await call('contacts_search', { query: '' });
    await call('contacts_get', { id: contact.id, with_note: true });
    await write('contacts_delete', { id: contact.id });
  });

  it('fit in Notes', async () => {
    const [{ id }] = (await call('notes_search', { text: 'Lisbon trip' })).notes;
    await call('notes_get', { id });
    await write('notes_update', { id, body: 'More', append: true });
    const { note } = await write('notes_create', { title: 'Ideas', body: '- One' });
    await write('notes_delete', { id: note.id });
  });

  it('fit in Messages', async () => {
    const [{ id }] = (await call('messages_chats_recent')).chats;
    await call('messages_history', { chat_id: id });
    await write('messages_send', { to: id, text: 'Hello' });
  });

  it('fit in Mail', async () => {
    const [{ id }] = (await call('mail_messages_search', { mailbox: 'Roof', has_attachment: true })).messages;
    for (const name of ['mail_message_get', 'mail_thread', 'mail_attachment_read']) await call(name, { id });
    await write('mail_attachment_save', { id, dir });
    const to = ['ada@example.com'];
    await write('mail_send', { to, subject: 'Hello', body: 'Hello' });
    await write('mail_reply', { id, body: 'Agreed' });
    await write('mail_forward', { id, to });
    await write('mail_draft', { reply_to_id: id, body: 'Later' });
    await write('mail_mailbox_create', { name: 'Done', account: 'iCloud' });
    await write('mail_mark', { ids: [id], flagged: false });
    const moved = await write('mail_move', { id, to_mailbox: 'Done' });
    await write('mail_delete', { ids: [moved.new_id] });
    await write('undo');
    await call('activity');
  });

  it("fit in Mail's bulk jobs", async () => {
    const recipes = { account: 'iCloud', from: ['weeknight'], older_than_days: 90, wait: true };
    await write('mail_bulk_mark', { ...recipes, mailbox: 'inbox', flagged: true });
    await write('mail_bulk_move', { ...recipes, mailbox: 'inbox', to_mailbox: 'archive' });
    await write('mail_bulk_delete', { ...recipes, mailbox: 'archive' });
  });

  it('fit across the apps', async () => {
    await write('index_rebuild', { wait: true });
    expect((await call('search', { query: 'Aurora' })).hits).to.not.be.empty;
    await call('person', { query: 'Priya' });
    await call('index_status');
    await write('index_forget', { app: 'notes' });
    await write('index_crawl_cancel');
  });

  it('leave no tool out', () => {
    expect([...called]).to.have.members(tools.map(({ name }) => name));
  });
});
