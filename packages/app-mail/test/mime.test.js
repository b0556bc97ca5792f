import { expect } from 'chai';
import fc from 'fast-check';
import PostalMime from 'postal-mime';
import { parseMessage } from '../src/mime/message.ts';
import { splitQuotations } from '../src/mime/quotations.ts';
import { unframe } from '../src/store/emlx.ts';
import { frame } from './support/real-library.js';

/** Set FUZZ_SECONDS to run each property for that long, with a fresh seed. */
const FUZZ_MS = Number(process.env.FUZZ_SECONDS ?? 0) * 1000;
const runs = (numRuns) => (FUZZ_MS ? { numRuns: 1e9, interruptAfterTimeLimit: FUZZ_MS } : { numRuns, seed: 1 });

const parse = (...lines) => parseMessage(Buffer.from(lines.join('\n'), 'latin1'));
const multipart = (kind, boundary, parts) =>
  `Content-Type: multipart/${kind};\n boundary="${boundary}"\n\n${parts.map((part) => `--${boundary}\n${part}\n`).join('')}--${boundary}--\n`;

const ENCODERS = {
  base64: (bytes) => bytes.toString('base64').replace(/.{76}/g, '$&\n'),
  'quoted-printable': (bytes) =>
    bytes
      .toString('latin1')
      .replace(/[^!-<>-~]/g, (byte) => `=${byte.charCodeAt(0).toString(16).padStart(2, '0').toUpperCase()}`)
      .replace(/(?:=..|[^=]){20}/g, '$&=\n'),
};
const words = fc
  .array(fc.constantFrom('plain', 'Größe', '日本語', '😀', 'a=b', '--x', '"q"', '_'), { minLength: 1 })
  .map((list) => list.join(' '));
const encodedWord = (text) => `=?UTF-8?B?${Buffer.from(text).toString('base64')}?=`;
const encoding = fc.constantFrom(...Object.keys(ENCODERS));
const leaf = (fields, name, bytes) => `${fields}\nContent-Transfer-Encoding: ${name}\n\n${ENCODERS[name](bytes)}`;
const textPart = fc
  .tuple(words, encoding)
  .map(([text, name]) => leaf('Content-Type: text/plain; charset=utf-8', name, Buffer.from(text)));
const filePart = fc
  .tuple(words, fc.boolean(), fc.uint8Array({ minLength: 1, maxLength: 300 }))
  .map(([name, isEscaped, bytes]) => {
    const parameter = isEscaped ? `filename*=utf-8''${encodeURIComponent(name)}` : `filename="${encodedWord(name)}"`;
    return leaf(
      `Content-Type: image/png\nContent-Disposition: attachment;\n\t${parameter}`,
      'base64',
      Buffer.from(bytes),
    );
  });
const messages = fc
  .tuple(words, textPart, fc.array(filePart, { maxLength: 3 }), fc.boolean(), fc.constantFrom('\n', '\r\n'))
  .map(([subject, text, files, isNested, lineEnd]) => {
    const body = multipart('mixed', 'b', [isNested ? multipart('related', 'b1', [text]) : text, ...files]);
    return Buffer.from(
      `From: ${encodedWord('Zoë')} <z@example.com>\nSubject: ${encodedWord(subject)}\n${body}`.replaceAll(
        '\n',
        lineEnd,
      ),
    );
  });

describe('the MIME reader', function () {
  this.timeout(this.timeout() + FUZZ_MS);

  it('agrees with postal-mime', async () => {
    const agrees = async (bytes) => {
      const [ours, theirs] = [parseMessage(bytes), await PostalMime.parse(bytes)];
      expect([ours.subject, ours.from, ours.text]).to.eql([theirs.subject, theirs.from, theirs.text.trimEnd()]);
      expect(ours.attachments.map((one) => [one.name, one.read()])).to.eql(
        theirs.attachments.map((one) => [one.filename, Buffer.from(one.content)]),
      );
    };
    await fc.assert(fc.asyncProperty(messages, agrees), runs(150));
  });

  it('takes any mutation of an emlx file, and refuses only as damaged or too large', () => {
    const splinter = fc.oneof(
      fc.uint8Array({ maxLength: 4 }).map((bytes) => Buffer.from(bytes).toString('latin1')),
      fc.constantFrom(
        '\n\n',
        '\n--b\n',
        '--b--',
        '=?utf-7?Q?+',
        '?=',
        '=',
        '"',
        ';',
        '%',
        "*0*=x''",
        '<?xml',
        '<plist',
        '\n> ',
        '<a href="',
        '<!--',
      ),
      fc
        .constantFrom(
          'message/rfc822',
          'text/html',
          'multipart/digest; boundary=b',
          'text/plain; delsp=yes',
          'x/y; name*1*=%',
        )
        .map((type) => `\nContent-Type: ${type}\n`),
      fc
        .constantFrom('utf-16', 'iso-2022-jp', 'utf-7', 'base64', '__proto__', 'constructor', '_sbcs', 'gb18030')
        .map((name) => `; charset=${name};`),
      fc.constantFrom(
        '\nContent-Transfer-Encoding: x-uuencode\n',
        '\nbegin 644 a\nM\nend\n',
        '\nX-Apple-Content-Length: 9\n\n',
      ),
    );
    const mutations = fc.array(fc.tuple(fc.nat(), fc.nat(12), splinter), { minLength: 1, maxLength: 12 });
    const survives = (message, changes) => {
      let file = frame(message).toString('latin1');
      for (const [n, cut, text] of changes)
        file = file.slice(0, n % file.length) + text + file.slice((n % file.length) + cut);
      try {
        const { text, attachments } = parseMessage(unframe(Buffer.from(file, 'latin1')).message);
        const { own, quoted } = splitQuotations(text);
        expect(own.length + quoted.length).to.be.at.most(text.length);
        for (const attachment of attachments) expect(attachment.read()?.length).to.equal(attachment.size);
      } catch (error) {
        if (!['damaged', 'too_large'].includes(error.code)) throw error;
      }
    };
    fc.assert(fc.property(messages, mutations, survives), runs(1000));
  });

  it('refuses what is past its limits', () => {
    const tooLarge = (...lines) =>
      expect(() => parse(...lines))
        .to.throw()
        .with.property('code', 'too_large');
    tooLarge('Content-Type: message/rfc822\n\n'.repeat(60));
    tooLarge(multipart('mixed', 'b', Array(10_001).fill('\nx')));
    tooLarge(`Subject: ${'x'.repeat(2 ** 20)}`);
    tooLarge('', 'x'.repeat(33 * 2 ** 20));
  });

  it('gets through long runs of what its patterns look for', () => {
    for (const piece of [
      '=?a?q?',
      '; a="',
      ';a',
      '; ',
      '<',
      ' ',
      '\n ',
      '=',
      '= ',
      '\n>',
      '\n> a\nb:',
      '\nFrom: a',
      '\nbegin 644 a',
      '\n_',
      '--b',
      'a@b,',
    ]) {
      const run = piece.repeat(Math.floor(100_000 / piece.length));
      const fields = ['Subject', 'To', 'References', 'Content-Disposition'].map(
        (name) => `${name}: ${run.replaceAll('\n', '\n ')}`,
      );
      for (const kind of [
        'X: y',
        'Content-Transfer-Encoding: base64',
        'Content-Transfer-Encoding: quoted-printable',
        'Content-Type: multipart/mixed; boundary=b',
      ]) {
        const { text } = parse(...(kind === 'X: y' ? fields : []), kind, '', run);
        expect(splitQuotations(text).own.length).to.be.at.most(run.length);
      }
    }
  });

  it('reads charsets by their mail names, and undeclared bytes as UTF-8 or Windows-1252', () => {
    const textIn = (charset, bytes) => parse(`Content-Type: text/plain; charset=${charset}`, '', bytes).text;
    expect(textIn('koi8-r', '\xcd\xc9\xd2')).to.equal('мир');
    expect(textIn('iso-8859-8-i', '\xe0')).to.equal('א');
    expect(textIn('unicode-1-1-utf-7', 'Fr+APY-sche')).to.equal('Frösche');
    expect(textIn('iso-8859-1', '\x80 \x93a\x94')).to.equal('€ “a”');
    expect(textIn('unknown-8bit', 'caf\xc3\xa9')).to.equal('café');
    expect(textIn('utf-8', 'caf\xc3\xa9 \xff')).to.equal('café \ufffd');
    expect(parse('Content-Type: text/html', '', '<meta charset="windows-1251">\xec\xe8\xf0').text).to.equal('мир');
    expect(parse('Subject: =?utf-8?Q?caf=C3?=', ' =?utf-8?Q?=A9?= =?koi8-r?Q?_\xcd\xc9\xd2?=').subject).to.equal(
      'café мир',
    );
  });

  it('prefers HTML to a plain text that only points to it', () => {
    const alternatives = ['\nView this in your browser.', `Content-Type: text/html\n\n<p>${'news '.repeat(100)}`];
    expect(parse(multipart('alternative', 'b', alternatives)).text).to.match(/^news news/);
  });

  it('joins flowed words, padded base64 lines and a part that lacks its boundary', () => {
    expect(parse('Content-Type: text/plain; format=flowed; delsp=yes', '', 'exam ', 'ple', '-- ', 'me').text).to.equal(
      'example\n-- \nme',
    );
    expect(parse('Content-Transfer-Encoding: base64', '', 'YQ==', 'Yg==', '-- list footer').text).to.equal('ab');
    expect(parse('Content-Type: multipart/mixed; boundary=b', '', 'still here').text).to.equal('still here');
  });

  it('reads headers as careless programs write them', () => {
    const bodies = [
      ['junk', 'Content-Type: text/html', '', '<b>&#380;</b>'],
      [
        'Content-Type: text/plain charset=iso-8859-2 (Central)',
        'Content-Transfer-Encoding: "Quoted Printable"',
        '',
        '=BF',
      ],
      [
        'Content-Type: multipart/mixed; boundary*0=a; boundary*1=b',
        '',
        '--ab',
        'Content-Type: text/html',
        '&#380;',
        '--ab--',
      ],
    ];
    for (const lines of bodies) expect(parse(...lines).text).to.equal('ż');
    const named = parse(
      multipart('alternative', 'b', ['Content-Type: text/plain; name=body\n\nx', 'Content-Type: text/x-amp-html\n\nx']),
    );
    expect(named).to.deep.include({ text: 'x', attachments: [] });
  });

  it('says that a message is encrypted', () => {
    expect(parse('Content-Type: application/pkcs7-mime; smime-type=enveloped-data', '', 'x').bodyMissing).to.include(
      'encrypted',
    );
  });
});

describe('quotations', () => {
  const cases = {
    'marked lines and their attribution': ['Yes.\n\nOn 3 May 2030, Ann wrote:\n\n> Lunch?\n> > Food?', 'Yes.'],
    'an attribution that was wrapped': ['Yes.\nOn 3 May 2030, Ann <ann@example.com>\nwrote:\n> Lunch?', 'Yes.'],
    'answers between the lines': ['> One?\nYes.\n> Two?\nNo.', 'Yes.\nNo.'],
    'a block of headers': ['Ja.\n\nVon: Ann\nGesendet: Freitag\nBetreff: Essen\n\nEssen?', 'Ja.'],
    'a rule': ['Yes.\n-----Original Message-----\nLunch?', 'Yes.'],
    "the author's own colon": ['The contract says:\n> Pay.', 'The contract says:'],
    "the author's own colon after a number": [
      'Clause 12 of the contract says:\n> Pay.',
      'Clause 12 of the contract says:',
    ],
    'nothing but a quotation': ['> Mine, really.', '> Mine, really.'],
  };
  for (const [name, [text, own]] of Object.entries(cases)) {
    it(`are told from the rest with ${name}`, () => expect(splitQuotations(text).own).to.equal(own));
  }
});
