import { readFileSync, statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { htmlToText, type HtmlTextOptions } from '@bite/kit/html-text';
import mime from 'mime/lite';
import type { Attachment } from '../reader.ts';
import { decodeText } from './charset.ts';
import { mainValue, rawField, rawParameter } from './fields.ts';
import { checkLimit } from './limits.ts';
import { decodedBody, type Part } from './parts.ts';
import { decodeUuencode } from './transfer.ts';
import { decodeField, textParameter } from './words.ts';

export interface BodyOptions extends HtmlTextOptions {
  /** The file in which Mail keeps a part, by its number. */
  detached?(partNumber: string): string | undefined;
}

export interface Body {
  text: string;
  bodyMissing?: string;
  /** In order, followed by those of the messages that are attached. */
  attachments: Attachment[];
  /** The messages that are attached. */
  enclosed: Part[];
}

const META_CHARSET = /<meta[^<>]{0,200}charset=["']?([\w-]+)/i;
const UUENCODED_FILE = /^begin [0-7]{3,4} (.+)\n(?:[ -`]{0,90}\n)+end$/gm;
const ENCRYPTED = /^(?:multipart\/encrypted|application\/(?:x-)?pkcs7-mime)$/;
/** The same text again, for Gmail or for a watch. */
const OTHER_RENDITION = /^text\/(?:x-amp|watch)-html$/;
/** A plain alternative this short may only say "view this in your browser". */
const STUB_LENGTH = 250;

const fileNameOf = (part: Part): string | undefined =>
  textParameter(rawField(part.head, 'content-disposition'), 'filename') || textParameter(part.contentType, 'name');

const isDetached = (part: Part): boolean =>
  part.body.length < 8 &&
  Number(rawField(part.head, 'x-apple-content-length')) > 0 &&
  part.body.toString().trim() === '';

function readFile(path: string): Buffer {
  checkLimit('bytes in a message', statSync(path).size);
  return readFileSync(path);
}

/** Sorts one message's parts into its text and its attachments, decoding only the text that is shown. */
class BodyReader {
  readonly body: Body = { text: '', attachments: [], enclosed: [] };
  readonly #options: BodyOptions;
  readonly #texts = new Set<Part>();
  #textBytes = 0;

  constructor(root: Part, options: BodyOptions) {
    this.#options = options;
    this.#collect(root, true);
    this.body.text = this.#textOf(root);
    if (ENCRYPTED.test(root.type))
      this.body.bodyMissing = 'The message is encrypted or sealed, and only Mail can open it.';
  }

  #collect(part: Part, isWholeBody: boolean): void {
    if (part.children) {
      for (const child of part.children) this.#collect(child, part.type === 'multipart/alternative');
      return;
    }
    if (OTHER_RENDITION.test(part.type)) return;
    const name = fileNameOf(part);
    const isAttached = mainValue(rawField(part.head, 'content-disposition')) === 'attachment' || (name && !isWholeBody);
    if (!isAttached && (part.type === 'text/plain' || part.type === 'text/html')) this.#texts.add(part);
    else this.body.attachments.push(this.#attachment(part, name));
    if (part.enclosed) this.body.enclosed.push(part.enclosed);
  }

  #attachment(part: Part, given: string | undefined): Attachment {
    const { type } = part;
    const charset = rawParameter(part.contentType, 'charset');
    const subject = part.enclosed && decodeField(rawField(part.enclosed.head, 'subject'));
    const name = given || `${subject || `attachment-${part.number}`}.${mime.getExtension(type) ?? 'bin'}`;
    if (!isDetached(part)) {
      let bytes: Buffer | undefined;
      const read = (): Buffer => (bytes ??= decodedBody(part));
      return {
        name,
        type,
        charset,
        get size() {
          return read().length;
        },
        read,
      };
    }
    const path = this.#options.detached?.(part.number);
    if (path === undefined) return { name, type, read: () => undefined };
    // Mail names the file of a nameless part, and adds an extension that the sender left out.
    const isBetter = !given || (extname(given) === '' && basename(path).startsWith(given));
    return {
      name: isBetter ? basename(path) : name,
      type,
      charset,
      size: statSync(path).size,
      read: () => readFile(path),
    };
  }

  #textOf(part: Part): string {
    if (!part.children) return this.#texts.has(part) ? this.#decode(part) : '';
    if (part.type !== 'multipart/alternative') {
      const texts = part.children.map((child) => this.#textOf(child).trimEnd());
      return texts.filter(Boolean).join('\n\n');
    }
    let best = '';
    for (const child of part.children) {
      const text = this.#textOf(child);
      if (best.trim() === '' || text.length > best.length + STUB_LENGTH) best = text;
      if (best.length > STUB_LENGTH && best.trim().length > STUB_LENGTH) break;
    }
    return best;
  }

  #decode(part: Part): string {
    const path = isDetached(part) ? this.#options.detached?.(part.number) : undefined;
    if (path === undefined && isDetached(part)) this.body.bodyMissing = 'Mail has not downloaded all of the text.';
    const bytes = path === undefined ? decodedBody(part) : readFile(path);
    checkLimit('bytes of text in a message', (this.#textBytes += bytes.length));
    const charset = rawParameter(part.contentType, 'charset');
    if (part.type === 'text/html') {
      const label = charset ?? META_CHARSET.exec(bytes.toString('latin1', 0, 2048))?.[1];
      return htmlToText(decodeText(bytes, label), this.#options);
    }
    const text = decodeText(bytes, charset).replaceAll('\r\n', '\n');
    // With DelSp a line may break inside a word, and the space that marks the break is no part of the text.
    if (rawParameter(part.contentType, 'delsp')?.toLowerCase() === 'yes')
      return text.replace(/(?<!^--) \n(?:>+ ?)?/gm, '');
    return part.contentType === '' ? this.#takeUuencoded(text) : text;
  }

  /** Before MIME, files were pasted into the text. */
  #takeUuencoded(text: string): string {
    return text.replace(UUENCODED_FILE, (block, name: string) => {
      const bytes = decodeUuencode(block);
      this.body.attachments.push({
        name,
        type: mime.getType(name) ?? 'application/octet-stream',
        size: bytes.length,
        read: () => bytes,
      });
      return '';
    });
  }
}

/** The readable text of a message, its attachments, and the text of the messages among those. */
export function readBody(root: Part, options: BodyOptions): Omit<Body, 'enclosed'> & { enclosedText: string } {
  const { enclosed, ...body } = new BodyReader(root, options).body;
  let enclosedText = '';
  for (const message of enclosed) {
    const inner = readBody(message, options);
    body.attachments.push(...inner.attachments);
    enclosedText += `\n\n${decodeField(rawField(message.head, 'subject'))}\n${inner.text}${inner.enclosedText}`;
  }
  return { ...body, enclosedText };
}
