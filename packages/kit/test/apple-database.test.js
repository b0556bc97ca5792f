import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openWritable } from '@bite/host';
import { MessageStore } from '@bite/sandbox/messages';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { AppleDatabase } from '../src/apple-database.ts';

describe("an app's database", () => {
  let folder;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'bite-database-'))));
  afterEach(() => rmSync(folder, { recursive: true, force: true }));

  function write(name, sql) {
    const database = openWritable(join(folder, name));
    database.exec(`PRAGMA journal_mode = WAL; ${sql}`);
    database.close();
    return join(folder, name);
  }

  it('is read afresh when another is copied over it', () => {
    const path = write('live', 'CREATE TABLE t (a); INSERT INTO t VALUES (1)');
    const database = new AppleDatabase('Pantry', path);
    const columns = (db) => db.columnsOf('t');
    expect(database.remember(columns)).to.eql(['a']);
    copyFileSync(write('backup', 'CREATE TABLE t (b); CREATE TABLE u (c)'), path);
    expect(database.remember(columns)).to.eql(['b']);
    database.close();
  });

  it('keeps its lock when the host is asked whether the file can be read', async () => {
    new MessageStore(folder).close();
    const path = join(folder, 'Messages', 'chat.db');
    const bite = await startBite({ library: folder });
    try {
      await bite.call('messages_chats_recent');
      expect(bite.host.fileAccess(path)).to.equal('readable');
      // A program that finds no lock takes itself for the last user, and removes the log from under the reader.
      const visit = `const db = new (require('@photostructure/sqlite').DatabaseSync)(process.argv[1]);
        db.exec('SELECT * FROM chat'); db.close()`;
      execFileSync(process.execPath, ['-e', visit, path], { cwd: import.meta.dirname });
      expect(existsSync(`${path}-wal`)).to.equal(true);
    } finally {
      await bite.close();
    }
  });
});
