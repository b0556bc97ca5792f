import { extname } from 'node:path';
import { BiteError, type ReadContext } from '@bite/host';
import { htmlToText } from '@bite/kit/html-text';
import mime from 'mime';
import type { FoundAttachment } from '../attachments.ts';
import { formatAddress } from '../message-row.ts';
import { decodeText } from '../mime/charset.ts';
import { checkLimit } from '../mime/limits.ts';
import { parseMessage } from '../mime/message.ts';
import { extract } from './extract.ts';

const PLAIN = /^text\/(?!rtf)|^message\/|^application\/(?:json|xml|ics)$|\+(?:json|xml)$/;
const UTF16_MARK = /^(?:fffe|feff)/;

function messageText(bytes: Buffer): string {
  const { from, to, subject, text, attachments } = parseMessage(bytes);
  const fields = {
    From: from && formatAddress(from),
    To: to.map(formatAddress).join(', '),
    Subject: subject,
    Attachments: attachments.map(({ name }) => name).join(', '),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []));
  return `${lines.join('\n')}\n\n${text}`;
}

/** An attachment's text. Senders often call any file `application/octet-stream`, so its name counts too. */
export async function textOf(attachment: FoundAttachment, context: ReadContext): Promise<string> {
  const { bytes, charset } = attachment;
  const types = [mime.getType(extname(attachment.name)) ?? '', attachment.type];
  const is = (pattern: RegExp): boolean => types.some((type) => pattern.test(type));
  if (is(/^application\/(?:x-)?pdf$/)) return extract({ format: 'PDF', bytes }, context);
  if (is(/^application\/msword$|wordprocessingml/)) return extract({ format: 'Word', bytes }, context);
  if (is(/^message\/(?:rfc822|global)$/)) return messageText(bytes);
  if (!is(PLAIN)) {
    throw new BiteError('invalid_params', `bite cannot read the text of a file of type ${types[0] || types[1]}.`, {
      fix: 'Save it with mail_attachment_save.',
    });
  }
  checkLimit('bytes of text in a message', bytes.length);
  const text = decodeText(bytes, UTF16_MARK.test(bytes.toString('hex', 0, 2)) ? 'utf-16' : charset).replace(
    /^\ufeff/,
    '',
  );
  if (is(/^text\/html$/)) return htmlToText(text, { links: true });
  // Calendar files and cards fold long lines, even inside words.
  return is(/calendar|vcard/) ? text.replace(/\r?\n[ \t]/g, '') : text;
}
