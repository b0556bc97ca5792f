/** Row ids come as pairs: a row's place in its fragment, then the fragment's number. */
export interface ScoredRows {
  scores: Float32Array;
  ids: Uint32Array;
}

const TRAILER_BYTES = 'ARROW1'.length + 4;
const MESSAGE_PREFIX_BYTES = 8;
/** Field numbers in Arrow's File.fbs and Message.fbs. */
const [FOOTER_BATCHES, MESSAGE_HEADER, BATCH_LENGTH, BATCH_BUFFERS] = [3, 2, 0, 2];
const BUFFER_BYTES = 16;

/**
 * Reads an Arrow file of one batch with a float32 and a uint64 column. Arrow's own reader would be a
 * tenth of a search. No number in so small a file needs more than its low 32 bits.
 */
export function readScoredRows(file: Buffer): ScoredRows {
  const int = (at: number): number => file.readInt32LE(at);
  const follow = (at: number): number => at + int(at);
  const field = (table: number, number: number): number =>
    table + file.readUInt16LE(table - int(table) + 4 + number * 2);
  const firstOfVector = (table: number, number: number): number => follow(field(table, number)) + 4;

  const footerEnd = file.length - TRAILER_BYTES;
  const block = firstOfVector(follow(footerEnd - int(footerEnd)), FOOTER_BATCHES);
  const [message, body] = [int(block), int(block) + int(block + 8)];
  const batch = follow(field(follow(message + MESSAGE_PREFIX_BYTES), MESSAGE_HEADER));
  const buffers = firstOfVector(batch, BATCH_BUFFERS);
  const lengthField = field(batch, BATCH_LENGTH);
  // A field that has its default value is left out.
  const rows = lengthField === batch ? 0 : int(lengthField);

  /** Each column has a buffer for its nulls before that of its values. The copy is aligned. */
  function values(column: number, width: number): ArrayBuffer {
    const buffer = buffers + (column * 2 + 1) * BUFFER_BYTES;
    if (int(buffer + 8) < rows * width) throw new Error('LanceDB gave other columns than were asked for.');
    const start = body + int(buffer);
    return new Uint8Array(file.subarray(start, start + rows * width)).buffer;
  }
  return { scores: new Float32Array(values(0, 4)), ids: new Uint32Array(values(1, 8)) };
}
