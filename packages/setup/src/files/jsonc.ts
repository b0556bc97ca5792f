import type { Fields } from '@bite/host';
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { type Format, indentAt, type KeyPath, lineBreakOf, splice } from './format.ts';

// The library's own `modify` deletes or moves the comments beside what it changes, so only its tree is used.

const end = (node: Node): number => node.offset + node.length;

function tree(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first)
    throw new Error(`${printParseErrorCode(first.error)} on line ${text.slice(0, first.offset).split('\n').length}`);
  if (root && root.type !== 'object')
    throw new Error(`it holds ${root.type === 'array' ? 'an' : 'a'} ${root.type}, not an object`);
  return root;
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(end(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Where the space before `offset` begins. */
const spaceBefore = (text: string, offset: number): number => text.slice(0, offset).trimEnd().length;

function append(text: string, object: Node, key: string, json: string): string {
  const newline = lineBreakOf(text);
  const last = object.children?.at(-1);
  const outer = indentAt(text, object.offset);
  const sibling = last && indentAt(text, last.offset);
  const indent = sibling && sibling !== outer ? sibling : outer + (/^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ');
  const hasTrailingComma = last !== undefined && commaAfter(text, last) !== undefined;
  const member = `${newline}${indent}${JSON.stringify(key)}: ${json}${hasTrailingComma ? ',' : ''}`;
  const at = spaceBefore(text, end(object) - 1);
  const closesOnItsOwnLine = /[\r\n]/.test(text.slice(at, end(object)));
  const added = closesOnItsOwnLine
    ? splice(text, at, at, member)
    : splice(text, at, end(object) - 1, member + newline + outer);
  return last && !hasTrailingComma ? splice(added, end(last), end(last), ',') : added;
}

function setJson(text: string, path: KeyPath, json: string): string {
  const root = tree(text);
  const newline = lineBreakOf(text);
  if (!root) return setJson(`${text.trimEnd()}${text.trim() && newline}{}${newline}`, path, json);
  const existing = findNodeAtLocation(root, [...path]);
  if (existing) return splice(text, existing.offset, end(existing), json);
  const parent = findNodeAtLocation(root, path.slice(0, -1));
  if (!parent) return setJson(setJson(text, path.slice(0, -1), '{}'), path, json);
  return append(text, parent, path.at(-1) ?? '', json);
}

/** JSON, with or without comments and trailing commas. */
export const jsonc: Format = {
  parse(text) {
    const root = tree(text);
    return root ? (getNodeValue(root) as Fields) : {};
  },

  set: (text, path, value) =>
    setJson(
      text,
      path,
      Array.isArray(value) ? `[${value.map((item) => JSON.stringify(item)).join(', ')}]` : JSON.stringify(value),
    ),

  remove(text, path) {
    const root = tree(text);
    const member = root && findNodeAtLocation(root, [...path])?.parent;
    const siblings = member?.parent?.children;
    if (!member || !siblings) return text;
    const ownComma = commaAfter(text, member);
    const rest = ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);
    // The line break before it stays unless one follows: it may be what ends a comment.
    const endsItsLine = /^[ \t]*[\r\n]/.test(rest.slice(end(member)));
    const without = splice(rest, endsItsLine ? spaceBefore(text, member.offset) : member.offset, end(member));
    const previous = ownComma === undefined ? siblings.at(-2) : undefined;
    const lastComma = previous && commaAfter(text, previous);
    return lastComma === undefined ? without : splice(without, lastComma, lastComma + 1);
  },
};
