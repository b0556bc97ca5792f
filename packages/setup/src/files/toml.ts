import { parse, stringify, TomlError } from 'smol-toml';
import { type AST, getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { type Format, indentAt, type KeyPath, type Leaf, lineBreakOf, lineStart, splice } from './format.ts';

type Table = AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable;

interface Located<Node> {
  node: Node;
  path: readonly (string | number)[];
}

const startsWith = (path: Located<unknown>['path'], prefix: Located<unknown>['path']): boolean =>
  prefix.every((key, position) => path[position] === key);

const keyText = (path: KeyPath): string =>
  path.map((key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key))).join('.');

const valueText = (value: Leaf): string =>
  Array.isArray(value)
    ? `[${value.map(valueText).join(', ')}]`
    : stringify({ v: value }).slice('v = '.length).trimEnd();

function lineEnd(text: string, offset: number): number {
  const length = text.slice(offset).search(/\r?\n/);
  return length < 0 ? text.length : offset + length;
}

/** Every table and every key, outermost first, each with its whole path. */
function outline(text: string): { tables: Located<Table>[]; pairs: Located<AST.TOMLKeyValue>[] } {
  const tables: Located<Table>[] = [];
  const pairs: Located<AST.TOMLKeyValue>[] = [];
  const visit = (table: Table, tablePath: Located<Table>['path']): void => {
    tables.push({ node: table, path: tablePath });
    for (const node of table.body) {
      if (node.type === 'TOMLTable') {
        visit(node, node.resolvedKey);
        continue;
      }
      const path = [...tablePath, ...getStaticTOMLValue(node.key)];
      pairs.push({ node, path });
      if (node.value.type === 'TOMLInlineTable') visit(node.value, path);
    }
  };
  visit(parseTOML(text, { tomlVersion: '1.1' }).body[0], []);
  return { tables, pairs };
}

function insertPair(text: string, table: Table, pair: string): string {
  const newline = lineBreakOf(text);
  const last = table.body.findLast((node) => node.type === 'TOMLKeyValue');
  if (table.type === 'TOMLInlineTable') {
    const at = last?.range[1] ?? table.range[0] + 1;
    return splice(text, at, at, last ? `, ${pair}` : ` ${pair} `);
  }
  const anchor = last ?? (table.type === 'TOMLTable' ? table : undefined);
  if (!anchor) return table.body.length > 0 ? pair + newline + newline + text : appendLines(text, [pair]);
  const at = lineEnd(text, anchor.range[1]);
  return splice(text, at, at, newline + indentAt(text, anchor.range[0]) + pair);
}

function appendLines(text: string, lines: readonly string[]): string {
  const newline = lineBreakOf(text);
  const gap = text.trim() === '' ? '' : newline.repeat(text.endsWith('\n') ? 1 : 2);
  return text + gap + lines.join(newline) + newline;
}

function removeLines(text: string, node: AST.TOMLTable | AST.TOMLKeyValue): string {
  const start = lineStart(text, node.range[0]);
  const end = text.indexOf('\n', node.range[1]) + 1 || text.length;
  const blankBefore =
    node.type === 'TOMLTable' ? (/\n(\r?\n)$/.exec(text.slice(Math.max(0, start - 3), start))?.[1] ?? '') : '';
  return splice(text, start - blankBefore.length, end);
}

function removeInline(text: string, node: AST.TOMLKeyValue, siblings: readonly AST.TOMLKeyValue[]): string {
  const position = siblings.indexOf(node);
  const [previous, next] = [siblings[position - 1], siblings[position + 1]];
  if (next) return splice(text, node.range[0], next.range[0]);
  return splice(text, previous?.range[1] ?? node.range[0], node.range[1]);
}

export const toml: Format = {
  parse(text) {
    try {
      return parse(text, { integersAsBigInt: 'asNeeded' });
    } catch (error) {
      // The rest of its message quotes the file, which may hold secrets.
      throw error instanceof TomlError ? new Error(`${error.message.split('\n')[0]} on line ${error.line}`) : error;
    }
  },

  set(text, path, value) {
    const { tables, pairs } = outline(text);
    const existing = pairs.find((pair) => pair.path.length === path.length && startsWith(pair.path, path));
    if (existing) return splice(text, ...existing.node.value.range, valueText(value));

    const ancestors = tables.filter((table) => startsWith(path.slice(0, -1), table.path));
    const { node, path: tablePath } = ancestors.reduce((a, b) => (b.path.length > a.path.length ? b : a));
    const rest = path.slice(tablePath.length);
    const usesDottedKeys = pairs.some((pair) => pair.node.parent === node && pair.path[tablePath.length] === rest[0]);
    if (rest.length === 1 || usesDottedKeys || node.type === 'TOMLInlineTable') {
      return insertPair(text, node, `${keyText(rest)} = ${valueText(value)}`);
    }
    return appendLines(text, [`[${keyText(path.slice(0, -1))}]`, `${keyText(path.slice(-1))} = ${valueText(value)}`]);
  },

  remove(text, path) {
    const { tables, pairs } = outline(text);
    const table = tables.find((found) => found.node.type === 'TOMLTable' && startsWith(found.path, path))?.node;
    if (table?.type === 'TOMLTable') return toml.remove(removeLines(text, table), path);
    const pair = pairs.find((found) => startsWith(found.path, path))?.node;
    if (!pair) return text;
    const inline = pair.parent.type === 'TOMLInlineTable' && pair.parent;
    return toml.remove(inline ? removeInline(text, pair, inline.body) : removeLines(text, pair), path);
  },
};
