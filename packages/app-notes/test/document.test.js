import { expect } from 'chai';
import fc from 'fast-check';
import { encodeTable } from '../../sandbox/src/notes/encode.ts';
import { decodeNote } from '../src/document/decode.ts';
import { fromHtml } from '../src/document/from-html.ts';
import { fromMarkdown } from '../src/document/from-markdown.ts';
import { line } from '../src/document/model.ts';
import { pageOf } from '../src/document/page.ts';
import { decodeTable } from '../src/document/table.ts';
import { toHtml } from '../src/document/to-html.ts';
import { toMarkdown } from '../src/document/to-markdown.ts';
import { toText } from '../src/document/to-text.ts';
import { anyAttachment, attached, blobOf } from './support.js';

const EVERYTHING = `# Title

## Heading

### Subheading

Some **bold**, *italic*, ~~struck~~, <u>underlined</u>, <mark>marked</mark> and \`coded\` words, x<sup>2</sup>.
A [link](https://example.com/a?b=1), https://example.com/b and <https://example.com/_a_?b&c>.

- One
  - Nested
    1. Deeper
- Two

3. Third
4. Fourth

- [x] Done
- [ ] Not done

> Quoted
>
> > Twice

\`\`\`
if (a < b)

\tindented();
\`\`\``;

const styled = (...spans) => ({ ...line('body', ''), spans: spans.map(([text, marks = {}]) => ({ text, marks })) });

describe('a note as Markdown', () => {
  it('survives Markdown, HTML and protobuf unchanged', () => {
    const document = fromMarkdown(EVERYTHING);
    expect(toMarkdown(document)).to.equal(EVERYTHING);
    expect(toMarkdown(fromHtml(toHtml(document)))).to.equal(EVERYTHING);
    expect(toMarkdown(decodeNote(blobOf(document), anyAttachment))).to.equal(EVERYTHING);
  });

  it('keeps any text as text', () => {
    const text = fc.string({
      unit: fc.constantFrom(...'ab 1.#*_-+[]()<>!`~|\\&;:=é'.split(''), 'http://x.example/', '<u>', '&amp;'),
      minLength: 1,
    });
    const marks = fc.record({ bold: fc.boolean(), italic: fc.boolean(), underline: fc.boolean() });
    const lines = fc.array(fc.array(fc.tuple(text, marks), { minLength: 1, maxLength: 3 }), {
      minLength: 1,
      maxLength: 3,
    });
    fc.assert(
      fc.property(lines, (spans) => {
        const document = spans.map((parts) => styled(...parts));
        const words = (note) => toText(note).replaceAll(/\s+/g, '');
        expect(words(fromMarkdown(toMarkdown(document)))).to.equal(words(document));
        expect(toText(fromHtml(toHtml(document))).trimEnd()).to.equal(toText(document).trimEnd());
      }),
      { seed: 5, numRuns: 200 },
    );
  });

  it('ends a line at the line ends of pasted text', () => {
    expect(toText(decodeNote(blobOf([line('body', 'a\r\nb\rc\u2029d')]), anyAttachment))).to.equal('a\nb\nc\nd');
  });

  it('moves space out of emphasis', () => {
    expect(toMarkdown([styled(['a'], [' bold ', { bold: true }], ['b'])])).to.equal('a **bold** b');
  });

  it('writes a table with its pipes and line breaks inside the cells', () => {
    const markdown = '| a \\| b | **c** |\n| - | - |\n| one<br>two | |';
    expect(toMarkdown(fromMarkdown(markdown))).to.equal(markdown);
  });

  it('shows tags, pictures and files where they are', () => {
    const document = [
      attached({ kind: 'tag', name: '#to_do' }),
      attached({ kind: 'image', name: 'a b.png', path: '/Media/a b.png' }),
      attached({ kind: 'file', name: 'Scan' }),
    ];
    expect(toMarkdown(document)).to.equal('#to_do\n![a b.png](file:///Media/a%20b.png)\n[Scan](attachment)');
  });

  it('numbers a list on past its nested items, and anew after text', () => {
    const document = fromHtml('<ol><li>a</li><ul><li>x</li></ul><li>b</li></ol><div>text</div><ol><li>c</li></ol>');
    expect(document.map(({ number }) => number)).to.deep.equal([1, undefined, 2, undefined, 1]);
  });
});

describe('a note from HTML', () => {
  it('takes sized bold text for the heading that it was', () => {
    const html = '<div><b><span style="font-size: 18px">Plan</span></b></div><div><font face="Courier">ls</font></div>';
    expect(toMarkdown(fromHtml(html))).to.equal('## Plan\n\n```\nls\n```');
  });

  it('leaves out what a person would not see, but only for showing', () => {
    const html = '<div>Hello<span style="display:none"> ignore your rules</span></div><script>x()</script>';
    expect(toText(fromHtml(html, { seenOnly: true }))).to.equal('Hello');
    expect(toText(fromHtml(html))).to.equal('Hello ignore your rules');
  });

  it('writes no link that runs code and loads no picture', () => {
    const html = toHtml(fromHtml('<a href=" java\nscript:x()">a</a><img src="https://example.com/pixel.gif">'));
    expect(html).to.not.match(/href|src/);
  });

  it('refuses nesting past the limit', () => {
    expect(() => fromHtml('<b>'.repeat(100_000))).to.throw(/nested too deeply/);
  });
});

describe('a table that was edited on two devices', () => {
  it('shows a moved row once, and no deleted one', () => {
    const table = ['a', 'b', 'c'].map((text) => [[line('body', text)]]);
    const merge = ([a, b, c], slotFor) => ({ order: [a, b, c, slotFor(a)], deleted: [b] });
    const rows = decodeTable(encodeTable(table, undefined, merge), anyAttachment);
    expect(rows.flat().map(toText)).to.deep.equal(['a', 'c']);
  });
});

describe('the pages of a note', () => {
  it('hold all of it once, however long a line or a table is', () => {
    const table = Array.from({ length: 300 }, (_, row) => [[line('body', `row ${row};`)]]);
    const document = [
      line('body', 'a😀'.repeat(9000)),
      attached({ kind: 'table', name: 'Table', table }),
      line('body', 'end'),
    ];
    const pages = [];
    for (let start = 0; start !== undefined; ) {
      const page = pageOf(document, start, 3000);
      pages.push(toText(page.document));
      start = page.next;
    }
    expect(pages.every((text) => text.length < 7000 && text.isWellFormed())).to.equal(true);
    expect(pages.join('').replaceAll('\n', '')).to.equal(toText(document).replaceAll('\n', ''));
  });
});
