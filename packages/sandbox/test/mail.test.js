import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect } from 'chai';
import fc from 'fast-check';
import PostalMime from 'postal-mime';
import { corpus, corpusWord } from '../src/mail/corpus.ts';
import { encodeLetter } from '../src/mail/letter.ts';
import { ENVELOPE_SCHEMA } from '../src/mail/schema.ts';

/** Each column, and each index by its columns. */
function partsOf(schema) {
  const database = new DatabaseSync(':memory:');
  database.exec(schema);
  const rows = database
    .prepare(`SELECT t.name || '.' || c.name AS part FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'
      UNION SELECT tbl_name || (SELECT json_group_array(name) FROM pragma_index_info(i.name)) FROM sqlite_schema i WHERE type = 'index'`)
    .all();
  database.close();
  return rows.map(({ part }) => part);
}

describe("the sandbox's mail", () => {
  it('has no column or index that the real Envelope Index lacks', function () {
    if (!process.env.BITE_TEST_DATA) this.skip();
    const real = readFileSync(join(process.env.BITE_TEST_DATA, 'schema/envelope-index-macos26.sql'), 'utf8');
    expect(partsOf(real)).to.include.members(partsOf(ENVELOPE_SCHEMA));
  });

  it('is MIME that an independent parser reads back', async () => {
    const words = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 120 }).map((text) => `(${text})`);
    const property = fc.asyncProperty(
      words,
      words,
      fc.uint8Array({ minLength: 1, maxLength: 200 }),
      async (subject, text, bytes) => {
        const from = { name: 'Zoë', address: 'zoe@example.com' };
        const attachments = [{ name: 'été.bin', type: 'application/octet-stream', bytes: Buffer.from(bytes) }];
        const letter = { messageId: 'a@example.com', date: 0, from, to: [from], subject, text, attachments };
        const parsed = await PostalMime.parse(encodeLetter(letter, false));
        expect([parsed.from, parsed.subject, parsed.text.trimEnd()]).to.eql([from, subject, text]);
        expect([parsed.attachments[0].filename, new Uint8Array(parsed.attachments[0].content)]).to.eql([
          'été.bin',
          bytes,
        ]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('comes in bulk with the stated mix, sizes and word frequencies', () => {
    const letters = Array.from(corpus({ count: 2000 }), ([letter]) => letter);
    const share = (test) => letters.filter(test).length / letters.length;
    expect(share(({ html }) => html)).to.be.closeTo(0.65, 0.03);
    expect(share(({ attachments }) => attachments)).to.be.closeTo(0.1, 0.02);
    expect(share(({ text }) => text.toLowerCase().split(/\W+/).includes(corpusWord(150)))).to.be.closeTo(0.13, 0.03);
    expect(letters.reduce((sum, { text }) => sum + text.length, 0) / letters.length).to.be.closeTo(2027, 150);
  });
});
