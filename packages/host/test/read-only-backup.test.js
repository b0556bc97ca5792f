import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { openWritable } from '../src/storage/sqlite.ts';

// Root may write anywhere, so the reader gives that up, once it has loaded SQLite.
const READER = `
  import { openReadOnly } from '${new URL('../src/storage/sqlite.ts', import.meta.url).href}';
  const [original, ...copies] = process.argv.slice(1);
  const count = (path) => openReadOnly(path).prepare('SELECT count(*) AS n FROM t').get().n;
  count(original);
  if (process.getuid() === 0) process.setuid(65534);
  console.log(JSON.stringify(copies.map(count)));`;

describe('a database in a folder that cannot be written', () => {
  it('is read with the rows in its write-ahead log, whichever side files were copied', () => {
    const root = mkdtempSync(join(tmpdir(), 'bite backup #?%20-'));
    chmodSync(root, 0o755);
    const original = join(root, 'store');
    const database = openWritable(original);
    database.exec('PRAGMA journal_mode = WAL; CREATE TABLE t (x); INSERT INTO t VALUES (1); PRAGMA wal_checkpoint');
    database.exec('INSERT INTO t VALUES (2)');
    const folders = [[], ['-shm'], ['-wal'], ['-wal', '-shm']].map((sides, n) => {
      const folder = join(root, String(n));
      mkdirSync(folder);
      for (const suffix of ['', ...sides]) {
        copyFileSync(original + suffix, join(folder, `store${suffix}`));
        chmodSync(join(folder, `store${suffix}`), 0o444);
      }
      chmodSync(folder, 0o555);
      return folder;
    });
    database.close();
    try {
      const paths = [original, ...folders.map((folder) => join(folder, 'store'))];
      const counts = execFileSync(process.execPath, [
        '--import=tsx/esm',
        '--input-type=module',
        '-e',
        READER,
        ...paths,
      ]);
      expect(JSON.parse(counts)).to.eql([1, 1, 2, 2]);
    } finally {
      for (const folder of folders) chmodSync(folder, 0o755);
      rmSync(root, { recursive: true });
    }
  });
});
