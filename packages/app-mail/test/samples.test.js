import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { htmlToText } from '@bite/kit/html-text';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { libraryOfSamples, TEST_DATA } from './support/real-library.js';

const SETS = ['stalwart-mail-parser', 'mikel-mail', 'mikez-emlx', 'partial-emlx-converter'];
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const squeeze = (text) => text.replace(/\s+/g, ' ').trim();
/** Where a sample records U+FFFD for an undeclared byte, that byte must be read as a letter. */
const like = (text) => new RegExp(text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replaceAll('\ufffd', '\\p{L}'), 'u');

function loadSamples() {
  return SETS.flatMap((set) => {
    const folder = join(TEST_DATA, 'samples', set);
    const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
    return Object.entries(expected).map(([name, facts]) => ({ set, name, path: join(folder, name), ...facts }));
  });
}

for (const macOS of [26, 15]) {
  describe(`real mail on the schema of macOS ${macOS}`, () => {
    let samples, library, bite, dir;
    const inSet = (set) => samples.filter((sample) => sample.set === set);
    const sample = (name) => samples.find((one) => one.name.endsWith(name));
    const save = async ({ row }, index) =>
      readFileSync((await bite.call('mail_attachment_save', { id: row, index, dir })).path);

    before(async function () {
      if (!TEST_DATA) this.skip();
      samples = loadSamples();
      library = libraryOfSamples(samples, macOS);
      dir = mkdtempSync(join(tmpdir(), 'bite-saved-'));
      bite = await startBite({ library });
      for (const one of samples) one.got = (await bite.call('mail_message_get', { id: one.row })).message;
    });

    after(async () => {
      await bite?.close();
      for (const folder of [library, dir]) if (folder) rmSync(folder, { recursive: true });
    });

    it('decodes every subject and sender', () => {
      for (const { name, asserted, derived, got } of samples) {
        expect(got.subject, name).to.match(like(asserted.subject ?? derived?.subject ?? ''));
        for (const { name: person, address } of [asserted.from, asserted.to].filter(Array.isArray).flat()) {
          if (!address?.includes('@')) continue;
          expect([got.from, ...(got.to ?? [])].join(), name).to.match(
            like(person ? `${person} <${address}>` : address),
          );
        }
      }
      expect(sample('utf8_headers.eml').got).to.include({ from: 'Jöhn Doe <jdöe@mächine.example>' });
    });

    it('links every listed message that has a Message-ID, and searches bodies', async () => {
      const { messages } = await bite.call('mail_messages_search', { limit: 200 });
      expect(messages).to.have.length(samples.length);
      for (const { got } of samples) expect(messages.find(({ id }) => id === got.id).link).to.equal(got.link);
      expect(sample('plaintext.emlx').got.link).to.equal(
        'message://%3C7A129E26-2C1F-4517-B6B5-39460ED50E12@example.com%3E',
      );
      const found = await bite.call('mail_messages_search', { body: '世界人権宣言', force_live: true });
      expect(found.messages.map(({ id }) => id)).to.eql([sample('thirdparty/005.eml').got.id]);
    });

    // The schemas differ only in where the Message-ID is.
    if (macOS < 26) return;

    it('gives the text in every charset', () => {
      for (const { name, asserted, got } of inSet('stalwart-mail-parser')) {
        const { text_bodies: texts, html_bodies: pages } = asserted;
        for (const text of texts.length > 0 ? texts : pages.map((html) => htmlToText(html))) {
          expect(squeeze(got.content), name).to.match(like(squeeze(text.split(/^begin 666/m)[0])));
        }
      }
      for (const { name, derived, got } of samples) {
        const start = derived?.parts.find((part) => !part.filename)?.text_start ?? '';
        expect(squeeze(got.content), name).to.include(squeeze(start));
      }
      expect(sample('japanese_iso_2022.eml').got.content).to.equal('すみません。\n\n');
      expect(sample('ks_c_5601-1987.eml').got.content.trim()).to.equal('스티해');
      expect(sample('plaintext.emlx').got.content).to.have.length(73);
    });

    it('lists and saves the attachments byte for byte', async () => {
      for (const one of inSet('stalwart-mail-parser')) {
        const isUuencoded = /x-uuencode/.test(readFileSync(one.path, 'latin1'));
        for (const [index, { name, type, sha256: sum }] of one.asserted.attachments.entries()) {
          expect(one.got.attachments[index]?.name, one.name).to.match(like(name ?? ''));
          expect(one.got.attachments[index].type, one.name).to.equal(type);
          if (!sum || isUuencoded) continue;
          const bytes = await save(one, index);
          // The samples record BinHex, which is text, with other line ends than the files have.
          expect(sha256(type.includes('binhex') ? String(bytes).replaceAll('\r', '') : bytes), one.name).to.equal(sum);
        }
      }
      for (const { name, asserted, got } of inSet('mikel-mail')) {
        const count = asserted.attachment_count ?? asserted.attachment_count_including_nested;
        if (count) expect(got.attachments, name).to.have.length(count);
        if (asserted.attachment_names) expect(got.attachments.map((one) => one.name)).to.eql(asserted.attachment_names);
        if (asserted.first_attachment_size)
          expect(got.attachments[0].size, name).to.equal(asserted.first_attachment_size);
      }
      expect(sample('attachment_message_rfc822.eml').got.attachments[1].size).to.equal(1026);
      const enclosed = await save(sample('attachment_message_rfc822_inline_image.eml'), 1);
      expect(String(enclosed).replaceAll('\r', '')).to.have.length(1815);
      expect(sample('japanese_attachment_long_name.eml').got.attachments[0].name).to.equal(
        `${'かきくけこ'.repeat(5)}.txt`,
      );
    });

    it('decodes uuencoded files, in a part or in the text, to the same bytes as their base64 twins', async () => {
      const twins = new Map(sample('legacy/008.eml').asserted.attachments.map((one) => [one.name, one.sha256]));
      for (const one of ['017.eml', '048.eml', '049.eml'].map((name) => sample(`legacy/${name}`))) {
        expect(one.got.attachments).to.have.length.above(1);
        for (const { name, index } of one.got.attachments)
          expect(sha256(await save(one, index))).to.equal(twins.get(name));
      }
    });

    it('finds the attachments that Mail keeps beside a partial file, and says which it lacks', async () => {
      for (const one of inSet('partial-emlx-converter')) {
        const parts = one.derived.parts.filter((part) => part.x_apple_content_length);
        expect(one.got.attachments, one.name).to.have.length(parts.length);
        for (const [index, { file }] of parts.entries()) {
          if (file) expect(sha256(await save(one, index)), one.name).to.equal(file.sha256);
          else
            expect((await bite.fails('mail_attachment_save', { id: one.row, index, dir })).code).to.equal(
              'not_downloaded',
            );
        }
      }
      expect(sample('114893.partial.emlx').got.attachments[0]).to.include({ name: 'short.txt', downloaded: false });
      expect(sample('114894.partial.emlx').got.attachments[3].name).to.equal('Mail-Anhang.png');
      expect(sample('229417.partial.emlx').got.attachments[0].name).to.equal('Warnmeldung_unbekannter_Art.png');
    });

    it('reads the text of attached files and messages', async () => {
      const read = async (name, index) =>
        (await bite.call('mail_attachment_read', { id: sample(name).row, index })).text;
      expect(await read('114892.partial.emlx', 2)).to.include('glücklichen');
      expect(await read('114892.partial.emlx', 1)).to.match(/\p{L}+ \p{L}+ \p{L}+/u);
      expect(await read('rfc/008.eml', 0))
        .to.include('Subject: HTML test')
        .and.include('*HTML* test message');
    });

    it('indexes them all, and finds the same through both faces', async () => {
      expect((await bite.cli(['index', 'rebuild', '--wait', '--json'])).json).to.include({ indexed: samples.length });
      const client = await bite.mcp();
      const words = {
        스티해: 'ks_c_5601-1987.eml',
        warnmeldung: '229417.partial.emlx',
        Argentina: 'rfc/002.eml',
        ciele: 'nonascii_filename.eml',
      };
      for (const [query, name] of Object.entries(words)) {
        expect(
          (await client.call('search', { query })).hits.map(({ id }) => id),
          query,
        ).to.eql([sample(name).got.id]);
      }
      const [{ title }] = (await client.call('search', { query: 'warnmeldung' })).hits;
      expect(title).to.equal(sample('229417.partial.emlx').got.subject).and.not.be.empty;
      const { hits } = (await bite.cli(['search', 'Frösche', '--json'])).json;
      expect(hits)
        .to.eql((await client.call('search', { query: 'Frösche' })).hits)
        .and.have.length(20);
    });
  });
}
