import { encodeNote } from '../../sandbox/src/notes/encode.ts';
import { line, OBJECT_MARK } from '../src/document/model.ts';

export const ROUTES = { 'with disk access': undefined, 'without disk access': 'no-disk-access' };

export const anyAttachment = (name, type) => ({ kind: 'file', name, type });

export const attached = (attachment) => ({
  ...line('body', ''),
  spans: [{ text: OBJECT_MARK, marks: {}, attachment }],
});

export const blobOf = (document) => encodeNote(document, ({ name, type = 'public.data' }) => [name, type]);

export const titles = ({ notes }) => notes.map(({ title }) => title);

export async function idOf(bite, title) {
  const { notes } = await bite.call('notes_search', { text: `"${title}"`, include_deleted: true });
  return notes.find((note) => note.title === title).id;
}

export const markdownOf = async (bite, id) => (await bite.call('notes_get', { id, format: 'markdown' })).note.markdown;
