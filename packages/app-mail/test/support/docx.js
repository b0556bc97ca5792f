import { crc32 } from 'node:zlib';

/** Little-endian fields, each as its count of bytes and its value. */
function fields(...sized) {
  return Buffer.concat(sized.map(([size, value]) => Buffer.from(new Uint32Array([value]).buffer, 0, size)));
}

/** A zip file whose entries are stored as they are. */
function zip(files) {
  let [entries, directory] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [path, text] of Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(text)];
    const sizes = fields([4, crc32(bytes)], [4, bytes.length], [4, bytes.length], [2, name.length], [2, 0]);
    const facts = Buffer.concat([fields([2, 20]), Buffer.alloc(8), sizes]);
    const listed = [fields([4, 0x02014b50], [2, 20]), facts, Buffer.alloc(10), fields([4, entries.length]), name];
    directory = Buffer.concat([directory, ...listed]);
    entries = Buffer.concat([entries, fields([4, 0x04034b50]), facts, name, bytes]);
  }
  const count = Object.keys(files).length;
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, count],
    [2, count],
    [4, directory.length],
    [4, entries.length],
    [2, 0],
  );
  return Buffer.concat([entries, directory, end]);
}

const FORMATS = 'http://schemas.openxmlformats.org';

export const docx = (paragraphs) =>
  zip({
    '[Content_Types].xml': `<Types xmlns="${FORMATS}/package/2006/content-types">
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
      <Override PartName="/word/document.xml"
        ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`,
    '_rels/.rels': `<Relationships xmlns="${FORMATS}/package/2006/relationships">
      <Relationship Id="rId1" Type="${FORMATS}/officeDocument/2006/relationships/officeDocument"
        Target="word/document.xml"/></Relationships>`,
    'word/document.xml': `<w:document xmlns:w="${FORMATS}/wordprocessingml/2006/main"><w:body>${paragraphs
      .map((text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`)
      .join('')}</w:body></w:document>`,
  });
