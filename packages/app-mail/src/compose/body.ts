import { formatTime } from '@bite/kit/dates';
import { htmlToText } from '@bite/kit/html-text';
import { escapeHtml, markdownToHtml } from '@bite/kit/markdown-html';
import { formatAddress } from '../message-row.ts';
import type { MessageContent } from '../reader.ts';

/** `html` only where the text has formatting: plain mail is what scripting sends most surely. */
export interface Body {
  text: string;
  html?: string;
}

const FORMATTING = /<(?!\/?(?:p|br)>)/;

const textAsHtml = (text: string): string => escapeHtml(text).replaceAll('\n', '<br>\n');

export function bodyOf(source: string = '', isHtml: boolean = false): Body {
  if (isHtml) return { text: htmlToText(source, { links: true }), html: source };
  const text = source.replace(/\r\n?/g, '\n');
  const html = markdownToHtml(text);
  return { text, html: FORMATTING.test(html) ? html : undefined };
}

const authorOf = ({ from }: MessageContent): string => (from ? formatAddress(from) : 'someone');

const minuteOf = (time: number): string => formatTime(time).slice(0, 'YYYY-MM-DDTHH:MM'.length).replace('T', ' at ');

function above(body: Body, heading: string, quoted: string, text: string): Body {
  return {
    text: [body.text.trimEnd(), heading, quoted].filter(Boolean).join('\n\n'),
    html:
      body.html && `${body.html}<p>${textAsHtml(heading)}</p><blockquote type="cite">${textAsHtml(text)}</blockquote>`,
  };
}

/** Mail's own quotation does not survive setting the text. */
export function withQuotation(body: Body, original: MessageContent, received: number): Body {
  const text = original.text.trim();
  return above(
    body,
    `On ${minuteOf(original.sent ?? received)}, ${authorOf(original)} wrote:`,
    text.replace(/^/gm, '> '),
    text,
  );
}

export function withForwarded(body: Body, original: MessageContent, received: number): Body {
  const fields = {
    From: authorOf(original),
    Subject: original.subject,
    Date: minuteOf(original.sent ?? received),
    To: original.to.map(formatAddress).join(', '),
    Cc: original.cc.map(formatAddress).join(', '),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  const text = original.text.trim();
  return above(body, `Begin forwarded message:\n\n${lines.join('\n')}`, text, text);
}
