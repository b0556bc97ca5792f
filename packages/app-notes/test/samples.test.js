import { chmodSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { decodeNote, decodePlaintext } from '../src/document/decode.ts';
import { fromHtml } from '../src/document/from-html.ts';
import { isBlank } from '../src/document/model.ts';
import { decodeTable } from '../src/document/table.ts';
import { toHtml } from '../src/document/to-html.ts';
import { toMarkdown } from '../src/document/to-markdown.ts';
import { toText } from '../src/document/to-text.ts';
import { STORE_PATH } from '../src/store/open.ts';
import { anyAttachment, attached } from './support.js';

const samples = process.env.BITE_TEST_DATA && join(process.env.BITE_TEST_DATA, 'samples');
const read = (...path) => readFileSync(join(samples, ...path));
const expected = (folder) => (samples ? Object.entries(JSON.parse(read(folder, 'expected.json'))) : []);
const needsSamples = function () {
  if (!samples) this.skip();
};

const STYLE_NUMBERS = {
  body: -1,
  title: 0,
  heading: 1,
  subheading: 2,
  code: 4,
  bullet: 100,
  dash: 101,
  number: 102,
  check: 103,
};

describe('real note bodies and tables', () => {
  const FOLDER = 'apple-cloud-notes-parser';
  const note = (name) => decodeNote(read(FOLDER, `${name}_gzipped.bin`), anyAttachment);
  before(needsSamples);

  for (const [file, { kind, derived }] of expected(FOLDER)) {
    it(`reads ${file}`, () => {
      const blob = read(FOLDER, file);
      if (kind === 'table') {
        expect(decodeTable(blob, anyAttachment).map((row) => row.map(toText))).to.deep.equal(derived.cells);
        return;
      }
      const document = decodeNote(blob, anyAttachment);
      const paragraphs = document
        .filter((paragraph) => !isBlank(paragraph))
        .map(({ spans, style, indent, quote, checked }) => ({
          text: spans.map(({ text }) => text).join(''),
          style: STYLE_NUMBERS[style],
          ...(indent > 0 && { indent }),
          ...(quote > 0 && { block_quote: true }),
          ...(checked !== undefined && { checked }),
        }));
      expect(decodePlaintext(blob)).to.equal(derived.text);
      expect(paragraphs).to.deep.equal(derived.paragraphs);
      if (!derived.text.includes('\uFFFC'))
        expect(toMarkdown(fromHtml(toHtml(document)))).to.equal(toMarkdown(document));
    });
  }

  it('gives each style to the right text, counting in UTF-16 units', () => {
    expect(toHtml(note('color_formatting'))).to.include('<sup><font color="#FF2121">red</font></sup>');
    expect(toHtml(note('color_formatting'))).to.include('<b><font color="#FF4A1D">bold red</font></b>');
    expect(toMarkdown(note('color_formatting'))).to.include('- [x] Checklist, checked, red at the end');
    expect(toHtml(note('emoji_formatting_2'))).to.include('<b>Graphic Designer 💻 from Stockport, UK</b> 📍');
    expect(toMarkdown(note('text_decorations'))).to.include('**Bold body**\n*Italic body*');
    expect(toMarkdown(note('url'))).to.include('**[Jim Nettles](https://en.m.wikipedia.org/wiki/Jim_Nettles)**');
    expect(toMarkdown(note('list_indents'))).to.include('1. Numbered list\n   1. Numbers list indent 2');
    expect(toMarkdown(note('block_quotes'))).to.include('> ```\n> This is a monostyled block quote\n> ```');
    const table = decodeTable(read(FOLDER, 'table_formats_gzipped.bin'), anyAttachment);
    expect(toMarkdown([attached({ kind: 'table', name: 'Table', table })])).to.include('| **Bold** | *Italics* |');
  });

  it('keeps HTML in a note as text', () => {
    expect(toHtml(note('html')))
      .to.include('&lt;HTML&gt;')
      .and.not.include('<script');
    expect(toMarkdown(note('html'))).to.include('\\<script');
  });
});

describe('real stores, as a copied Library', () => {
  const FOLDER = 'apple-notes-parser';
  before(needsSamples);

  for (const [file, { derived, scripting = [] }] of expected(FOLDER)) {
    describe(dirname(file), () => {
      const kept = derived.notes.filter((note) => !note.marked_for_deletion && note.title);
      let library;
      let bite;

      before(async () => {
        library = mkdtempSync(join(tmpdir(), 'bite-notes-'));
        const container = dirname(join(library, STORE_PATH));
        cpSync(join(samples, FOLDER, dirname(file)), container, { recursive: true });
        for (const path of ['', ...readdirSync(container, { recursive: true })])
          chmodSync(join(container, path), 0o700);
        bite = await startBite({ library });
      });
      after(async () => {
        await bite.close();
        rmSync(library, { recursive: true });
      });

      it('lists the folders with their counts', async () => {
        const { folders } = await bite.call('notes_folders', { include_deleted: true });
        const wanted = derived.folders.filter((folder) => !folder.marked_for_deletion);
        expect(
          folders.map(({ name, path = name, count, deleted = false }) => [path, count, deleted]),
        ).to.have.deep.members(
          wanted.map(({ path, type }) => [path, kept.filter((note) => note.folder_path === path).length, type === 1]),
        );
      });

      it('lists what scripting lists, and Recently Deleted only when asked', async () => {
        const ids = async (input) => (await bite.call('notes_search', input)).notes.map(({ id }) => id);
        expect(await ids({ include_deleted: true })).to.have.members(kept.map(({ id }) => id));
        const listed = scripting.filter(({ folder }) => folder !== 'Recently Deleted');
        if (listed.length > 0) expect(await ids({})).to.have.members(listed.map(({ id }) => id));
      });

      it('gives every note over MCP', async () => {
        const mcp = await bite.mcp();
        for (const { id, title, folder_path, locked, text = '', attachments = [], checklist = [], ...times } of kept) {
          const { note } = await mcp.call('notes_get', { id });
          expect([note.title, note.folder_path ?? note.folder]).to.deep.equal([title, folder_path]);
          expect([note.created, note.updated].map(Date.parse)).to.deep.equal(
            [times.created_utc, times.modified_utc].map(Date.parse),
          );
          expect(note.locked ?? false).to.equal(locked);
          if (locked) expect(note).to.not.have.any.keys('body', 'markdown');
          for (const words of text.split(/[\n\uFFFC]/).filter(Boolean)) expect(note.markdown).to.include(words.trim());
          for (const item of checklist)
            expect(note.markdown).to.include(`- [${item.checked ? 'x' : ' '}] ${item.text}`);
          for (const { alt_text, cells = [], media_path } of attachments) {
            if (alt_text) expect(note.tags).to.include(alt_text);
            for (const row of cells) expect(note.markdown).to.include(`| ${row.join(' | ')} |`);
            if (media_path) expect(note.attachments[0].name).to.equal(basename(media_path));
            if (media_path && file.includes('container')) expect(note.attachments[0].path).to.include(media_path);
          }
        }
      });

      it('finds a word in a table from the command line', async () => {
        const { json } = await bite.cli(['notes', 'search', '--text', '"header 2"']);
        expect(json.notes.map(({ title }) => title)).to.deep.equal(['This note has special formatting']);
      });

      it("reads scripting's HTML of the same notes", () => {
        for (const { body, plaintext } of scripting) {
          const lines = toText(fromHtml(body)).split('\n');
          expect(lines).to.include.members(plaintext.split('\n').filter((text) => text && text !== '\uFFFC'));
          if (body.includes('<table')) expect(lines).to.include('Header 1\tHeader 2');
        }
      });
    });
  }
});
