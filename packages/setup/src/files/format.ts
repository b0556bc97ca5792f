import type { Fields } from '@bite/host';

export type KeyPath = readonly string[];
export type Leaf = string | number | boolean | readonly string[];

/** A file format whose text can be changed in one place, leaving every other character as it was. */
export interface Format {
  /** Throws with the line and the cause. */
  parse(text: string): Fields;
  set(text: string, path: KeyPath, value: Leaf): string;
  /** The key is there. */
  remove(text: string, path: KeyPath): string;
}

export const isTable = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);

export const valueAt = (root: unknown, path: KeyPath): unknown =>
  path.reduce((value, key) => (isTable(value) && Object.hasOwn(value, key) ? value[key] : undefined), root);

export const splice = (text: string, start: number, end: number, insert: string = ''): string =>
  text.slice(0, start) + insert + text.slice(end);

export const lineBreakOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';

export const lineStart = (text: string, offset: number): number => text.slice(0, offset).lastIndexOf('\n') + 1;

export const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
