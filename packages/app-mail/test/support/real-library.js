// A Library on Apple's real schema, which is not in this repository: BITE_TEST_DATA names its folder.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openWritable } from '@bite/host';

export const TEST_DATA = process.env.BITE_TEST_DATA;
export const indexOf = (library) => join(library, 'Mail/V10/MailData/Envelope Index');

const ACCOUNT = '0F0F0F0F-0000-4000-8000-000000000001';
const PLIST = '<?xml version="1.0" encoding="UTF-8"?>\n<plist version="1.0"><dict/></plist>\n';

export const frame = (message) =>
  Buffer.concat([Buffer.from(`${String(message.length).padEnd(10)}\n`), message, Buffer.from(PLIST)]);

/** Before macOS 26 the database had no Message-IDs. */
export function createEnvelopeIndex(library, macOS) {
  const database = openWritable(indexOf(library));
  const schema = readFileSync(join(TEST_DATA, 'schema/envelope-index-macos26.sql'), 'utf8');
  database.exec('PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF; PRAGMA journal_mode = WAL');
  database.exec(macOS >= 26 ? schema : schema.replace(', message_id_header TEXT COLLATE BINARY', ''));
  return database;
}

/** Files each sample in one inbox, and gives each its `row`. */
export function libraryOfSamples(samples, macOS) {
  const library = mkdtempSync(join(tmpdir(), 'bite-samples-'));
  const database = createEnvelopeIndex(library, macOS);
  database.exec(`INSERT INTO mailboxes (url) VALUES ('imap://${ACCOUNT}/INBOX'); INSERT INTO subjects VALUES (1, '')`);
  const insert = database.prepare(
    'INSERT INTO messages (ROWID, global_message_id, subject, mailbox, date_received) VALUES (?1, ?1, 1, 1, 1e9 + ?1)',
  );
  for (const [n, sample] of samples.entries()) {
    const [, number, suffix = '.emlx'] = /(\d+)((?:\.partial)?\.emlx)$/.exec(sample.path) ?? [];
    sample.row = Number(number ?? n + 1);
    insert.run(sample.row);
    const digits =
      sample.row < 1000
        ? []
        : String(Math.floor(sample.row / 1000))
            .split('')
            .reverse();
    const data = join(library, 'Mail/V10', ACCOUNT, 'INBOX.mbox', ACCOUNT, 'Data', ...digits);
    const bytes = readFileSync(sample.path);
    mkdirSync(join(data, 'Messages'), { recursive: true });
    writeFileSync(join(data, 'Messages', sample.row + suffix), sample.path.endsWith('.eml') ? frame(bytes) : bytes);
    const detached = join(sample.path, '../../Attachments', String(sample.row));
    if (existsSync(detached)) cpSync(detached, join(data, 'Attachments', String(sample.row)), { recursive: true });
  }
  database.close();
  return library;
}
