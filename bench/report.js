import { mkdirSync, readFileSync, writeFileSync, existsSync } from 'node:fs';
import { cpus, release, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { formatDay } from '@bite/kit/dates';

const ROOT = join(import.meta.dirname, '..');
const PAGE = 'performance.md';
const CHART = 'performance.svg';

const versionIn = (...path) => JSON.parse(readFileSync(join(ROOT, ...path, 'package.json'), 'utf8')).version;

const machine = () =>
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, ${type()} ${release()}; ` +
  `bite ${versionIn()} with LanceDB ${versionIn('node_modules/@lancedb/lancedb')} on Node ${process.versions.node}`;

/** Replaces one part's figures in the page, between its two comments. The words around them stay. */
export function record(directory, part, { about, markdown, chart }, command) {
  mkdirSync(directory, { recursive: true });
  const path = join(directory, PAGE);
  const page = readFileSync(existsSync(path) ? path : join(ROOT, 'docs', PAGE), 'utf8');
  const [open, close] = [`<!-- ${part} -->`, `<!-- /${part} -->`];
  if (!page.includes(open) || !page.includes(close)) throw new Error(`${path} lacks ${open} or ${close}.`);
  const origin = `From \`${command}\` on ${formatDay(Date.now())}: ${[machine(), about].filter(Boolean).join('; ')}.`;
  const picture = chart && `![The ratios of the table below](${CHART})`;
  const section = [open, picture, markdown.trim(), origin].filter(Boolean).join('\n\n');
  writeFileSync(path, `${page.slice(0, page.indexOf(open))}${section}\n\n${page.slice(page.indexOf(close))}`);
  if (chart) writeFileSync(join(directory, CHART), chart);
}
