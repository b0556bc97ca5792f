import type { Document, Paragraph, Span } from './model.ts';

export function spanText({ text, attachment }: Span): string {
  if (!attachment) return text;
  if (attachment.table) return attachment.table.map((row) => row.map(toText).join('\t')).join('\n');
  if (attachment.kind === 'tag' || attachment.kind === 'inline') return attachment.name;
  return [attachment.name, attachment.summary].filter(Boolean).join(' ');
}

export const paragraphText = ({ spans }: Paragraph): string => spans.map(spanText).join('');

/** Every word that a person could look for, in tables, tags and attachments too. */
export const toText = (document: Document): string => document.map(paragraphText).join('\n');
