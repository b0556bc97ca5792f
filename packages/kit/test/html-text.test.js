import { expect } from 'chai';
import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { htmlToText } from '../src/html-text.ts';

describe('HTML as text', () => {
  it('keeps lines, paragraphs, lists, cells and quotations', () => {
    const html = `<h1>Plan</h1><div>one<br>two &amp;\n  <b>th</b>ree</div><div><br></div><ul><li>a<li>b</ul>
      <table><tr><td>x<td>y<tr><td>z</table><blockquote>old<blockquote>older</blockquote></blockquote><pre>a\n  b</pre>`;
    expect(htmlToText(html)).to.equal('Plan\n\none\ntwo & three\n\n- a\n- b\nx y\nz\n\n> old\n\n> > older\n\na\n  b');
  });

  it('gives the address of a link only when asked, and only where it adds something', () => {
    const html = `<a href="https://example.com/?a=1&amp;b=2">Pay</a> <a href="https://example.org/">example.org</a>
      <a href="https://example.com/logo"><img alt="logo"></a><a href="javascript:x()">!</a>`;
    expect(htmlToText(html)).to.equal('Pay example.org !');
    expect(htmlToText(html, { links: true })).to.equal('Pay (https://example.com/?a=1&b=2) example.org !');
  });

  for (const hidden of [
    '<!-- secret -->',
    '<title>secret</title><script>if (a<b) secret</script><style>p{content:"secret"}</style>',
    '<img alt="secret"><template><p>secret</p></template>',
    '<div hidden><p style="display:block">secret</p></div>',
    '<span style="DISPLAY : None !important; display:block">secret</span>',
    '<span style="display:/**/&#110;one">secret</span>',
    '<span style="visibility:hidden">secret</span>',
    '<span style="opacity:0">secret</span>',
    '<span style="font-size:0"><i style="font-size:2em">secret</i></span>',
    '<span style="font:0/0 serif">secret</span>',
    '<div style="max-height:0;overflow:hidden">secret</div>',
    '<div style="position:absolute;left:-9999px">secret</div>',
    '<div style="clip:rect(0, 0, 0, 0)">secret</div>',
    '<span style="color:#FFF">secret</span><font color="white">secret</font>',
    '<span style="color:rgba(0,0,0,0)">secret</span>',
    '<div style="background:#123456"><span style="color:rgb(18, 52, 86)">secret</span></div>',
    '<p class="a b">secret</p><p id=c>secret</p><style type="text/css">i, p.b {display:none} #c{opacity:0}</style>',
  ]) {
    it(`leaves out what is unseen in ${hidden}`, () => expect(htmlToText(`${hidden}seen`)).to.equal('seen'));
  }

  for (const shown of [
    '<td style="font-size:0px"><div style="font-size:13px">seen</div></td>',
    '<td bgcolor="#003366"><a style="color:#ffffff">seen</a></td>',
    '<td style="background:url(a.png);background-color:#fff"><a style="color:#fff">seen</a></td>',
    '<style>.box a{background:blue}</style><div class="box"><a style="color:white">seen</a></div>',
    '<style>@media (max-width:600px){.wide{display:none}}</style><p class="wide">seen</p>',
    '<div style="line-height:0;min-height:0;overflow:hidden;border-color:#fff">seen</div>',
    '<p hidden>secret<p>seen',
    '<!--[if !mso]><!--><a title="a > b">seen</a><!--<![endif]-->',
  ]) {
    it(`keeps what is seen in ${shown}`, () => expect(htmlToText(shown)).to.equal('seen'));
  }

  it('finds the same characters as htmlparser2', () => {
    const piece = fc.constantFrom(
      ...`<p>|</p>|<DIV a="x>y" b='"'>|</div>|<br/>|<a href=x/y>|</a>|<!-- <p> -->|<?x?>|<!DOCTYPE html>`.split('|'),
      ...'word|é| |\n| < |>|&amp;|&#x1F600;|&eacute |& |"|<td nowrap>'.split('|'),
    );
    const squeeze = (text) => text.replace(/\s/g, '');
    const agrees = (pieces) => {
      let expected = '';
      new Parser({ ontext: (text) => (expected += text) }).end(pieces.join(''));
      expect(squeeze(htmlToText(pieces.join('')))).to.equal(squeeze(expected));
    };
    fc.assert(fc.property(fc.array(piece, { maxLength: 30 }), agrees), { seed: 1, numRuns: 500 });
  });

  it('gets through markup that never ends or nests without end', () => {
    for (const piece of ['<a b="', '<!--', '<style ', '<style>/*', '<b>', '</b>', '<blockquote>', '<i style="  ']) {
      expect(htmlToText(`seen${piece.repeat(50_000)}`)).to.equal('seen');
    }
  });
});
