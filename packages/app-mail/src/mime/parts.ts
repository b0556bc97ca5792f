// A splitter of our own, since libraries decode every part and number none: indexing needs only the
// text, and Mail keeps attachments beside the message by number. Its tests compare it with postal-mime.
import { mainValue, rawField, rawParameter } from './fields.ts';
import { checkLimit } from './limits.ts';
import { decodeTransfer } from './transfer.ts';
import { textParameter } from './words.ts';

export interface Part {
  /** As in IMAP, such as `2.4`. */
  number: string;
  /** Its headers, one character to a byte. */
  head: string;
  /** The whole Content-Type field, and the bare type. */
  contentType: string;
  type: string;
  /** Still in its transfer encoding. */
  body: Buffer;
  /** The parts of a multipart. */
  children?: Part[];
  /** The message inside a `message/rfc822`. */
  enclosed?: Part;
}

const [LF, CR] = [0x0a, 0x0d];
/** A field comes first, or after a line that some server left behind. */
const HAS_FIELDS = /^(?:From |[!-9;-~]+[ \t]*:)|\n(?:content-type|from|received|subject):/i;
const NO_FIELD = /\n(?![ \t]|[!-9;-~]+[ \t]*:)/;
/** What may follow a boundary. Mail has been seen to cut the last hyphen off the closing one. */
const DELIMITER_END = /^(?:(--|-\s*$)|[ \t]*(?:\r?\n|$))/;
const MOST_PADDING = 80;

function splitHead(bytes: Buffer): { head: string; body: Buffer } {
  if (bytes[0] === LF) return { head: '', body: bytes.subarray(1) };
  if (bytes[0] === CR && bytes[1] === LF) return { head: '', body: bytes.subarray(2) };
  const bare = bytes.indexOf('\n\n', 0, 'latin1');
  const withReturn = (bare < 0 ? bytes : bytes.subarray(0, bare + 1)).indexOf('\n\r\n', 0, 'latin1');
  const [end, gap] = withReturn >= 0 ? [withReturn, 3] : [bare < 0 ? bytes.length : bare, 2];
  checkLimit('bytes of headers', end);
  const head = bytes.toString('latin1', 0, end);
  if (!HAS_FIELDS.test(head)) return { head: '', body: bytes };
  // Where the empty line was forgotten, the body begins with the first line that is no field.
  const early = end === bytes.length ? head.search(NO_FIELD) : -1;
  return early < 0
    ? { head, body: bytes.subarray(end + gap) }
    : { head: head.slice(0, early), body: bytes.subarray(early + 1) };
}

/** The pieces between the boundaries. A multipart that was cut short ends where its bytes do. */
function* splitBody(body: Buffer, boundary: string): Generator<Buffer> {
  const delimiter = `--${boundary}`;
  let start: number | undefined;
  for (let at = body.indexOf(delimiter, 0, 'latin1'); at >= 0; ) {
    const after = at + delimiter.length;
    const startsLine = at === 0 || body[at - 1] === LF;
    const isAtEnd = body.length - after <= '--\r\n'.length;
    const match = (startsLine || isAtEnd) && DELIMITER_END.exec(body.toString('latin1', after, after + MOST_PADDING));
    if (match) {
      const lineEnd = startsLine ? (body[at - 2] === CR ? 2 : 1) : 0;
      if (start !== undefined) yield body.subarray(start, Math.max(start, at - lineEnd));
      if (match[1]) return;
      start = after + match[0].length;
    }
    at = body.indexOf(delimiter, after, 'latin1');
  }
  if (start !== undefined && start < body.length) yield body.subarray(start);
}

export const decodedBody = (part: Part): Buffer =>
  decodeTransfer(part.body, rawField(part.head, 'content-transfer-encoding'));

/** The tree of a message's parts. Their bodies are views of `message`. */
export function parseParts(message: Buffer): Part {
  let count = 0;
  let decodedBytes = 0;

  /** A message's own multipart has no number of its own, and a message without parts is its part 1. */
  function parse(bytes: Buffer, path: string, depth: number, within: 'message' | 'digest' | 'multipart'): Part {
    checkLimit('parts in a message', ++count);
    checkLimit('levels of nested parts', depth);
    const { head, body } = splitHead(bytes);
    const contentType = rawField(head, 'content-type');
    const declared = mainValue(contentType);
    const type = declared.includes('/') ? declared : within === 'digest' ? 'message/rfc822' : 'text/plain';
    const below = (n: number): string => (path ? `${path}.${n}` : String(n));
    const part: Part = { number: within === 'message' ? below(1) : path, head, contentType, type, body };

    if (type.startsWith('multipart/')) {
      const boundary = rawParameter(contentType, 'boundary') ?? textParameter(contentType, 'boundary');
      const children: Part[] = [];
      for (const piece of boundary ? splitBody(body, boundary) : []) {
        children.push(
          parse(piece, below(children.length + 1), depth + 1, type.endsWith('/digest') ? 'digest' : 'multipart'),
        );
      }
      // With no part to be found, whatever it holds is better shown than lost.
      if (children.length > 0) part.children = children;
      else part.type = 'text/plain';
    } else if (type === 'message/rfc822' || type === 'message/global') {
      const enclosed = decodedBody(part);
      if (enclosed !== body) checkLimit('bytes in a message', (decodedBytes += enclosed.length));
      part.enclosed = parse(enclosed, part.number, depth + 1, 'message');
    }
    return part;
  }

  return parse(message, '', 0, 'message');
}
