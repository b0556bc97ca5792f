// Runs the tests, and reports which lines of the TypeScript ran in the built program. It reads V8's counts itself
// because c8 takes a line as run wherever it cannot map a range of the bundle back to one file, which flatters.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { eachMapping, TraceMap } from '@jridgewell/trace-mapping';

const LEAST_PERCENT = 90;
const FILES_SHOWN = 15;
const DIST = new URL('../dist/', import.meta.url).href;
/** As a source map in dist/ names them. */
const OWN = new Set(
  execFileSync('git', ['ls-files', 'src/*.ts', 'packages/*.ts'], { encoding: 'utf8' })
    .split('\n')
    .map((file) => `../${file}`),
);

/** A process that a test killed may have left half a report. */
function scriptsIn(report) {
  try {
    return JSON.parse(readFileSync(report, 'utf8')).result;
  } catch {
    return [];
  }
}

/** For each built file, a 1 for each character that ran. */
function readCounts(folder) {
  const files = new Map();
  for (const report of readdirSync(folder)) {
    for (const { url, functions } of scriptsIn(join(folder, report))) {
      if (!url.startsWith(DIST) || !existsSync(new URL(`${url}.map`))) continue;
      const file = fileURLToPath(url);
      const ran = files.get(file) ?? new Uint8Array(readFileSync(file).length);
      const here = new Uint8Array(ran.length);
      // Outer ranges first, since those inside them overrule them.
      const ranges = functions.flatMap((one) => one.ranges);
      ranges.sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
      for (const { count, startOffset, endOffset } of ranges) here.fill(count > 0, startOffset, endOffset);
      for (let at = 0; at < ran.length; at++) ran[at] |= here[at];
      files.set(file, ran);
    }
  }
  return files;
}

/** For each source file, whether the first code of each line ran. Types and comments have no code. */
function linesOf(files) {
  const sources = new Map();
  for (const [file, ran] of files) {
    const starts = [0, ...Array.from(readFileSync(file, 'utf8').matchAll(/\n/g), ({ index }) => index + 1)];
    const seen = new Set();
    eachMapping(new TraceMap(readFileSync(`${file}.map`, 'utf8')), (mapping) => {
      const { source, originalLine, generatedLine, generatedColumn } = mapping;
      if (!OWN.has(source) || seen.has(`${source}:${originalLine}`)) return;
      seen.add(`${source}:${originalLine}`);
      const lines = sources.get(source) ?? new Map();
      sources.set(
        source,
        lines.set(originalLine, lines.get(originalLine) || ran[starts[generatedLine - 1] + generatedColumn]),
      );
    });
  }
  return sources;
}

const folder = mkdtempSync(join(tmpdir(), 'bite-coverage-'));
const tests = spawnSync('npm', ['test'], { stdio: 'inherit', env: { ...process.env, NODE_V8_COVERAGE: folder } });
const sources = Array.from(linesOf(readCounts(folder)), ([source, lines]) => ({
  name: source.slice('../'.length),
  count: lines.size,
  missed: [...lines].flatMap(([line, ran]) => (ran ? [] : line)).sort((a, b) => a - b),
}));
rmSync(folder, { recursive: true });

sources.sort((a, b) => b.missed.length - a.missed.length);
for (const { name, missed } of sources.slice(0, FILES_SHOWN)) console.log(`${name}: ${missed.join(' ')}`);
const total = sources.reduce((sum, { count }) => sum + count, 0);
const percent = 100 * (1 - sources.flatMap(({ missed }) => missed).length / total);
console.log(`\n${percent.toFixed(1)}% of ${total} lines in ${sources.length} files ran.`);
process.exitCode = tests.status === 0 && percent >= LEAST_PERCENT ? 0 : 1;
