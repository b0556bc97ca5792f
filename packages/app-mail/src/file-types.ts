import { extname } from 'node:path';
import { fold } from '@bite/kit/fold';
import mime from 'mime';

/** The kinds of file that people ask for and that no MIME type sums up, by their extensions. */
const KINDS = new Map(
  Object.entries({
    document: ['pdf', 'doc', 'docx', 'pages', 'odt', 'rtf', 'txt', 'md'],
    word: ['doc', 'docx'],
    spreadsheet: ['xls', 'xlsx', 'numbers', 'ods', 'csv', 'tsv'],
    presentation: ['ppt', 'pptx', 'key', 'odp'],
    calendar: ['ics', 'vcs'],
    archive: ['zip', 'gz', 'tgz', 'tar', '7z', 'rar'],
  }),
);
const FAMILIES = ['image', 'audio', 'video', 'text'];

/** Mail's database knows attachments by name alone, so their type is judged by the extension. */
function typeTest(given: string): (name: string) => boolean {
  const wanted = given
    .trim()
    .toLowerCase()
    .replace(/^\*?\.|\/\*$/g, '');
  const typeOf = (name: string): string => mime.getType(extname(name)) ?? '';
  if (FAMILIES.includes(wanted)) return (name) => typeOf(name).startsWith(`${wanted}/`);
  const extensions = KINDS.get(wanted) ?? [wanted];
  const type = wanted.includes('/') ? wanted : mime.getType(wanted);
  return (name) => extensions.includes(extname(name).slice(1).toLowerCase()) || typeOf(name) === type;
}

/** Tests a file's name for a part of it, and for an extension, a MIME type or a kind such as `image`. */
export function attachmentTest(part: string = '', type?: string): (name: string) => boolean {
  const wanted = fold(part);
  const hasType = type ? typeTest(type) : undefined;
  return (name) => (hasType?.(name) ?? true) && fold(name).includes(wanted);
}
