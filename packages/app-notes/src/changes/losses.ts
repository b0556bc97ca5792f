import { type Attachment, attachmentsOf, type Document, isListItem, type Marks } from '../document/model.ts';

const MOST_NAMES = 5;

export const UNPROVEN =
  'any attachments, checklists, tags, link targets, highlights or block quotes that scripting does not show';

function named(what: string, names: readonly string[]): string[] {
  if (names.length === 0) return [];
  const shown = names.slice(0, MOST_NAMES).map((name) => name.slice(0, 80));
  return [`${what} (${names.length}): ${shown.join(', ')}${names.length > MOST_NAMES ? ', …' : ''}`];
}

const withCells = (document: Document): Document =>
  document.concat(attachmentsOf(document).flatMap(({ table = [] }) => table.flat(2)));

/** What Notes destroys, or is not known to keep, whenever a body is set. No new body can stand in for these. */
export function lostContent(note: Document, attachmentNames: readonly string[] = []): string[] {
  const document = withCells(note);
  const attachments = attachmentsOf(document);
  const names = (...kinds: Attachment['kind'][]): string[] =>
    attachments.filter(({ kind }) => kinds.includes(kind)).map(({ name }) => name);
  const links = document.flatMap(({ spans }) =>
    spans.flatMap(({ text, marks: { link } }) => (link && link !== text.trim() ? link : [])),
  );
  const checks = document.filter(({ style }) => style === 'check');
  const done = checks.filter(({ checked }) => checked).length;
  return [
    ...named('attachments', attachmentNames.length > 0 ? attachmentNames : names('image', 'file')),
    ...(checks.length > 0 ? [`checklist items (${checks.length}, of which ${done} ticked)`] : []),
    ...named('tags', names('tag')),
    ...named('mentions, calculations and links to notes', names('inline')),
    ...named('possibly link targets', [...new Set(links)]),
    ...(names('table').length > 0 ? [`possibly tables (${names('table').length})`] : []),
  ];
}

/** The styles that do not survive being written back. */
export function lostStyles(note: Document): string[] {
  const document = withCells(note);
  const hasMark = (mark: keyof Marks): boolean => document.some(({ spans }) => spans.some(({ marks }) => marks[mark]));
  const styles = Object.entries({
    'block quotes': document.some(({ quote }) => quote > 0),
    highlights: hasMark('highlight'),
    fonts: hasMark('font'),
    'raised and lowered text': hasMark('script'),
    alignment: document.some(({ align }) => align),
    indents: document.some((paragraph) => paragraph.indent > 0 && !isListItem(paragraph)),
  }).flatMap(([name, present]) => (present ? name : []));
  return styles.length > 0 ? [`formatting: ${styles.join(', ')}`] : [];
}

/** What a caller should know about new text before it reaches Notes. */
export function warningsFor(document: Document): string[] {
  return Object.entries({
    'Scripts cannot make checklists: the items are bullets that begin with ☐ or ☑.': document.some(
      ({ style }) => style === 'check',
    ),
    'Scripts cannot make block quotes: the lines begin with >.': document.some(({ quote }) => quote > 0),
    'Pictures cannot be added: only their descriptions are written.': attachmentsOf(document).some(
      ({ kind }) => kind === 'image',
    ),
  }).flatMap(([warning, applies]) => (applies ? warning : []));
}
