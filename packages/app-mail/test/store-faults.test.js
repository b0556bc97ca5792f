import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openWritable } from '@bite/host';
import { ACCOUNTS, deliver } from '@bite/sandbox/mail';
import { expect } from 'chai';
import { startOnLibrary, subjectsOf } from './support/library.js';
import { indexOf } from './support/real-library.js';

describe('a mail store that is not at rest', () => {
  let bite;
  const subjects = async (input) => subjectsOf(await bite.search(input));
  beforeEach(async () => (bite = await startOnLibrary((library) => deliver(library, { subject: 'Old' }))));
  afterEach(() => bite.close());

  /** Makes the database one file that no connection of this process has open. */
  function detach() {
    const index = indexOf(bite.library);
    bite.sql('PRAGMA wal_checkpoint(TRUNCATE)');
    const bytes = readFileSync(index);
    for (const suffix of ['', '-wal', '-shm']) rmSync(index + suffix, { force: true });
    writeFileSync(index, bytes);
    return bytes;
  }

  it('shows rows that are still in the write-ahead log, and changes no byte of the database', async () => {
    expect(await subjects({ subject: 'e' })).to.eql([]);
    const bytes = readFileSync(indexOf(bite.library));
    bite.deliver({ subject: 'New' });
    expect(statSync(`${indexOf(bite.library)}-wal`).size).to.be.above(0);
    expect(await subjects({ subject: 'e' })).to.eql(['New']);
    expect(readFileSync(indexOf(bite.library)).equals(bytes)).to.equal(true);
  });

  it('reads past a write that Mail has not finished', async () => {
    const mail = openWritable(indexOf(bite.library));
    mail.exec('BEGIN IMMEDIATE; DELETE FROM messages');
    expect(await subjects({})).to.eql(['Old']);
    mail.close();
  });

  it('gives up on a database that stays locked, and works once it is free', async () => {
    detach();
    const mail = openWritable(indexOf(bite.library));
    mail.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE');
    const locked = await bite.cli(['mail', 'search', '--json']);
    mail.close();
    expect(locked.json.error).to.include({ code: 'timeout' });
    expect(await subjects({})).to.eql(['Old']);
  });

  it('follows a store that was replaced, and forgets the old one', async () => {
    const [{ id }] = await bite.search({ subject: 'old' });
    renameSync(join(bite.library, 'Mail'), join(bite.library, 'Mail before'));
    rmSync(join(bite.library, 'Accounts'), { recursive: true });
    expect(await bite.fails('mail_accounts')).to.include({ code: 'app_unavailable' });
    bite.deliver({ subject: 'Rebuilt' });
    expect([await subjects({ subject: 'old' }), await subjects({ subject: 'rebuilt' })]).to.eql([[], ['Rebuilt']]);
    expect(await bite.fails('mail_message_get', { id })).to.include({ code: 'not_found' });
  });

  it('reports a half-written database as unreadable, never as empty', async () => {
    const whole = detach();
    for (const size of [0, 50, whole.length / 2]) {
      writeFileSync(indexOf(bite.library), whole.subarray(0, size));
      expect(await bite.fails('mail_messages_search')).to.include({ code: 'app_unavailable' });
    }
    writeFileSync(indexOf(bite.library), whole);
    expect(await subjects({})).to.eql(['Old']);
  });

  it('takes the newest folder that holds a database, and files from wherever their mailbox lies', async () => {
    const mail = join(bite.library, 'Mail');
    cpSync(join(mail, 'V10'), join(mail, 'V9'), { recursive: true });
    mkdirSync(join(mail, 'V11'));
    const row = bite.deliver({ text: 'Moved house' });
    renameSync(join(mail, 'V10', ACCOUNTS.personal.id), join(mail, 'V10', 'ELSEWHERE'));
    expect(await bite.get(row)).not.to.have.property('content_missing');
  });

  it('names an account by the address that it sends from when the Library has no account names', async () => {
    bite.deliver({ mailbox: 'sent', from: { address: 'me@example.com' } });
    rmSync(join(bite.library, 'Accounts'), { recursive: true });
    const { accounts } = await bite.call('mail_accounts');
    expect(accounts.map(({ name }) => name)).to.eql(['me@example.com', ACCOUNTS.gmail.id, ACCOUNTS.work.id]);
  });
});
