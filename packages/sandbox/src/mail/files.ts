import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Attachment } from './letter.ts';

const STORE_UUID = '0B7E4C52-9F13-4A6D-8E20-C41D5A97F3B6';

/** Where one message's files are, or would be. */
export class MessageFiles {
  readonly #whole: string;
  readonly #partial: string;
  readonly #attachments: string;

  constructor(accountDir: string, mailboxPath: string, id: number) {
    const mailboxDirs = mailboxPath.split('/').map((name) => `${name}.mbox`);
    const thousands =
      id < 1000
        ? []
        : String(Math.floor(id / 1000))
            .split('')
            .reverse();
    const dir = join(accountDir, ...mailboxDirs, STORE_UUID, 'Data', ...thousands);
    this.#whole = join(dir, 'Messages', `${id}.emlx`);
    this.#partial = join(dir, 'Messages', `${id}.partial.emlx`);
    this.#attachments = join(dir, 'Attachments', String(id));
  }

  /** `source` is ASCII, so its length is its count of bytes. */
  write(source: string, facts: { flags: number; received: number; partial: boolean }): void {
    const plist = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
\t<key>date-received</key>
\t<integer>${facts.received}</integer>
\t<key>flags</key>
\t<integer>${facts.flags}</integer>
</dict>
</plist>
`;
    place(facts.partial ? this.#partial : this.#whole, (path) =>
      writeFileSync(path, `${String(source.length).padEnd(10)}\n${source}${plist}`, 'latin1'),
    );
  }

  /** Part 1 is the text, so the attachments are parts 2 and up. */
  detach(attachments: readonly Attachment[]): void {
    for (const [n, { name, bytes }] of attachments.entries()) {
      place(join(this.#attachments, String(n + 2), name.replaceAll('/', '_')), (path) => writeFileSync(path, bytes));
    }
  }

  readSource(): string {
    const text = readFileSync(this.#whole, 'latin1');
    const start = text.indexOf('\n') + 1;
    return text.slice(start, start + Number.parseInt(text, 10));
  }

  moveTo(other: MessageFiles): void {
    const moves = [
      [this.#whole, other.#whole],
      [this.#partial, other.#partial],
      [this.#attachments, other.#attachments],
    ] as const;
    for (const [from, to] of moves) if (existsSync(from)) place(to, (path) => renameSync(from, path));
  }

  remove(): void {
    for (const path of [this.#whole, this.#partial, this.#attachments]) rmSync(path, { recursive: true, force: true });
  }
}

function place(path: string, write: (path: string) => void): void {
  mkdirSync(dirname(path), { recursive: true });
  write(path);
}
