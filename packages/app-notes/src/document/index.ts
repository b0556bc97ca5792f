// For the sandbox, whose Notes reads and writes the same documents.
export { decodeNote } from './decode.ts';
export { fromHtml } from './from-html.ts';
export * from './model.ts';
export { HEADING_SIZES } from './settle.ts';
export { toHtml } from './to-html.ts';
export { paragraphText, toText } from './to-text.ts';
