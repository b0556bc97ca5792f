import { expect } from 'chai';

export function scripted(bite) {
  it("sets, changes and restores a card's note, as text whatever it holds", async () => {
    const note = 'a "quote", a \\ and\n"); Application("Finder").quit(); ("';
    const { contact, warning } = await bite.call('contacts_create', { last: bite.title(), note });
    const read = async () => (await bite.call('contacts_get', { id: contact.id, with_note: true })).contact.note;
    expect([warning, await read()]).to.eql([undefined, note]);
    await bite.call('contacts_update', { id: contact.id, clear: ['note'] });
    expect(await read()).to.equal(undefined);
    await bite.undo();
    expect(await read()).to.equal(note);
  });

  it('makes, extends, reads and deletes a note', async () => {
    const title = bite.title();
    const { id } = (await bite.call('notes_create', { title, body: 'Ünï "çode" & <text>' })).note;
    try {
      await bite.call('notes_update', { id, body: 'A second line', append: true });
      const { note } = await bite.call('notes_get', { id });
      expect(note.title).to.equal(title);
      expect(note.markdown).to.include('Ünï "çode"').and.include('A second line');
    } finally {
      await bite.call('notes_delete', { id, confirm: true });
    }
  });

  it('saves a draft, reads it, and takes it back', async () => {
    const subject = bite.title();
    const { id } = await bite.call('mail_draft', { to: ['nobody@example.com'], subject, body: 'Ünï "çode"' });
    try {
      const { message } = await bite.call('mail_message_get', { id });
      expect([message.subject, message.content.includes('Ünï "çode"')]).to.eql([subject, true]);
    } finally {
      await bite.undo();
    }
  });

  it('lists mail, and opens a listed message', async function () {
    expect((await bite.call('mail_mailboxes_list')).mailboxes).to.be.an('array');
    const [listed] = (await bite.call('mail_messages_search', { mailbox: 'inbox', limit: 1, force_live: true }))
      .messages;
    if (!listed) this.skip();
    expect((await bite.call('mail_message_get', { id: listed.id })).message).to.include({ subject: listed.subject });
  });
}
