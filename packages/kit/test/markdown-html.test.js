import { expect } from 'chai';
import { markdownToHtml } from '../src/markdown-html.ts';

describe('Markdown to HTML', () => {
  it('keeps line breaks and renders emphasis', () => {
    expect(markdownToHtml('Hi **Sam**,\nthanks')).to.equal('<p>Hi <strong>Sam</strong>,<br>\nthanks</p>\n');
  });

  it('leaves HTML and script links as text', () => {
    expect(markdownToHtml('<b>x</b> [y](javascript:z)')).to.equal('<p>&lt;b&gt;x&lt;/b&gt; [y](javascript:z)</p>\n');
  });

  it('loads no image', () => {
    expect(markdownToHtml('![logo](https://example.com/a.png)')).to.contain('<a href').and.not.contain('<img');
  });

  it('refuses what it would have to cut', () => {
    expect(() => markdownToHtml(`${'> '.repeat(200)}lost`)).to.throw('too deeply');
    expect(() => markdownToHtml('a'.repeat(1_000_001))).to.throw('longer than');
  });
});
