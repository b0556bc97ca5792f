export interface Address {
  name?: string;
  address: string;
}

export interface Attachment {
  name: string;
  type: string;
  bytes: Buffer;
}

/** One message, before it is encoded or filed. */
export interface Letter {
  /** Without its angle brackets. */
  messageId: string;
  /** The Message-IDs of the thread so far, oldest first. */
  references?: readonly string[];
  date: number;
  from: Address;
  to: readonly Address[];
  cc?: readonly Address[];
  bcc?: readonly Address[];
  replyTo?: Address;
  subject: string;
  text: string;
  html?: string;
  /** Leaves out the plain part. `text` is still what Mail shows. */
  htmlOnly?: boolean;
  attachments?: readonly Attachment[];
  /** The List-Id of a newsletter. */
  list?: string;
}

const LINE_LENGTH = 76;
const PRINTABLE = /^[ -~]*$/;

function encodeWords(text: string): string {
  if (PRINTABLE.test(text)) return text;
  const words = text.match(/[^]{1,11}/gu) ?? [];
  return words.map((word) => `=?utf-8?B?${Buffer.from(word).toString('base64')}?=`).join('\n ');
}

const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

const encodeAddress = ({ name, address }: Address): string =>
  name ? `${PRINTABLE.test(name) ? quote(name) : encodeWords(name)} <${address}>` : address;

const quotedPrintable = (text: string): string =>
  text
    .replace(/[^\n -<>-~]+| $/gm, (run) => Buffer.from(run).toString('hex').toUpperCase().replace(/../g, '=$&'))
    .replace(/[^\n]{71}[^=\n]{2}(?=[^\n])|[^\n]{71,72}(?==)/g, '$&=\n');

const base64 = (bytes: Buffer): string =>
  bytes.toString('base64').replace(new RegExp(`.{${LINE_LENGTH}}`, 'g'), '$&\n');

const textPart = (subtype: string, text: string): string =>
  `Content-Type: text/${subtype}; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n${quotedPrintable(text)}`;

function multipart(subtype: string, parts: readonly string[]): string {
  const boundary = `=_${subtype}_part`;
  const inner = parts.map((part) => `--${boundary}\n${part}\n`).join('');
  return `Content-Type: multipart/${subtype}; boundary="${boundary}"\n\n${inner}--${boundary}--\n`;
}

function attachmentPart({ name, type, bytes }: Attachment, detached: boolean): string {
  const encoded = base64(bytes);
  const filename = PRINTABLE.test(name) ? `filename=${quote(name)}` : `filename*=utf-8''${encodeURIComponent(name)}`;
  const headers = `Content-Type: ${type}\nContent-Disposition: attachment; ${filename}\nContent-Transfer-Encoding: base64`;
  return detached ? `${headers}\nX-Apple-Content-Length: ${encoded.length}\n\n` : `${headers}\n\n${encoded}`;
}

export function encodeHeaders(letter: Letter): string {
  const addresses = (list: readonly Address[] = []): string => list.map(encodeAddress).join(',\n ');
  const references = (letter.references ?? []).map((id) => `<${id}>`);
  const headers = {
    From: encodeAddress(letter.from),
    To: addresses(letter.to),
    Cc: addresses(letter.cc),
    Bcc: addresses(letter.bcc),
    'Reply-To': letter.replyTo && encodeAddress(letter.replyTo),
    Subject: encodeWords(letter.subject),
    Date: new Date(letter.date).toUTCString().replace('GMT', '+0000'),
    'Message-Id': `<${letter.messageId}>`,
    'In-Reply-To': references.at(-1),
    References: references.join('\n '),
    'List-Id': letter.list && `<${letter.list}>`,
    'List-Unsubscribe': letter.list && `<https://${letter.list}/unsubscribe>`,
    'Mime-Version': '1.0',
  };
  return Object.entries(headers)
    .map(([name, value]) => (value ? `${name}: ${value}\n` : ''))
    .join('');
}

/** RFC 822 text with LF line ends. With `detached`, attachments are left out as in a partial emlx. */
export function encodeLetter(letter: Letter, detached: boolean): string {
  const { text, html, htmlOnly, attachments = [] } = letter;
  let body = html === undefined ? textPart('plain', text) : textPart('html', html);
  if (html !== undefined && !htmlOnly) body = multipart('alternative', [textPart('plain', text), body]);
  if (attachments.length > 0) body = multipart('mixed', [body, ...attachments.map((a) => attachmentPart(a, detached))]);
  return encodeHeaders(letter) + body;
}

/** The attachments' bytes, in order, from what `encodeLetter` wrote. */
export const decodeAttachments = (source: string): Buffer[] =>
  Array.from(source.matchAll(/^Content-Transfer-Encoding: base64\n\n([^-]*)/gm), ([, encoded = '']) =>
    Buffer.from(encoded, 'base64'),
  );
