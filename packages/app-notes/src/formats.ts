// For the sandbox, whose Notes keeps the same documents in the same kind of store.
export { fromHtml } from './document/from-html.ts';
export { fromMarkdown } from './document/from-markdown.ts';
export * from './document/model.ts';
export { HEADING_SIZES } from './document/settle.ts';
export { toHtml } from './document/to-html.ts';
export { paragraphText, toText } from './document/to-text.ts';
export { NoteStore } from './store/note-store.ts';
export { STORE_PATH } from './store/open.ts';
