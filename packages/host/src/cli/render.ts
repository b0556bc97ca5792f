import Table from 'cli-table3';
import type { Fields } from '../api/tool.ts';

const MOST_COLUMNS = 6;
const NARROWEST = 8;
/** Said for a model's sake. */
const UNSHOWN = ['untrusted'];

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isRows = (value: unknown): value is Fields[] => Array.isArray(value) && value.length > 0 && value.every(isFields);

function inline(value: unknown): string {
  if (Array.isArray(value)) return value.map(inline).join(', ');
  if (isFields(value)) return Object.values(value).map(inline).join(' ');
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return value.replace(/^(\d{4}-\d\d-\d\d)T(\d\d:\d\d):\d\d[+-]\d\d:\d\d$/, '$1 $2');
  return JSON.stringify(value) ?? '';
}

function table(rows: Fields[], preferred: readonly string[], width: number): string {
  const present = [...new Set(rows.flatMap(Object.keys))];
  const chosen = preferred.filter((column) => present.includes(column));
  const head = chosen.length > preferred.length / 2 ? chosen : present.slice(0, MOST_COLUMNS);
  const cells = rows.map((row) => head.map((column) => inline(row[column]).replaceAll(/\s+/g, ' ')));
  const widths = head.map(
    (column, at) => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), column.length) + 2,
  );
  // The widest column gives way first. An id never does, since it is there to be copied.
  for (let excess = widths.reduce((sum, each) => sum + each + 1, 1) - width; excess > 0; excess--) {
    const yielding = widths.map((each, at) => (/(^|_)id$/.test(head[at] ?? '') ? 0 : each));
    const widest = Math.max(...yielding);
    if (widest <= NARROWEST) break;
    widths[yielding.indexOf(widest)] = widest - 1;
  }
  const drawn = new Table({ head, colWidths: widths, style: { head: [], border: [], compact: true } });
  drawn.push(...cells);
  return drawn.toString();
}

/** A result for a person: lists as tables, the rest as labelled lines. */
export function render(result: Fields, columns: readonly string[], width: number): string {
  const indent = (text: string): string => text.replaceAll(/^(?=.)/gm, '  ');
  const blocks = Object.entries(result)
    .filter(([name, value]) => value !== undefined && !UNSHOWN.includes(name))
    .map(([name, value]) => {
      if (isRows(value)) return `${name}:\n${table(value, columns, width)}`;
      if (isFields(value)) return `${name}:\n${indent(render(value, columns, width - 2))}`;
      const text = Array.isArray(value) && value.length === 0 ? 'none' : inline(value);
      return text.includes('\n') ? `${name}:\n${indent(text)}` : `${name}: ${text}`;
    });
  return blocks.join('\n');
}
