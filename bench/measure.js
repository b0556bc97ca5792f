// The timing that all benchmarks share. Times are in milliseconds.

export const quantile = (times, share) =>
  times.toSorted((a, b) => a - b)[Math.min(times.length - 1, Math.floor(times.length * share))];

export const summarize = (times) => ({ median: quantile(times, 0.5), p95: quantile(times, 0.95) });

/** How long `run` takes. */
export async function elapsed(run) {
  const start = performance.now();
  await run();
  return performance.now() - start;
}

/**
 * Times several functions in turns, so that a busy moment of the machine falls on all alike, and gives each one's
 * `{ median, p95 }`. In each round all get what `prepare(round)` returns, or the round's number, and
 * `after` follows each run. Neither is timed.
 */
export async function interleave(runs, { rounds = 60, warmUps = 15, prepare, after } = {}) {
  const times = runs.map(() => []);
  for (let round = 0; round < warmUps + rounds; round++) {
    const input = (await prepare?.(round)) ?? round;
    for (const offset of runs.keys()) {
      const at = (round + offset) % runs.length;
      const time = await elapsed(() => runs[at](input));
      await after?.();
      if (round >= warmUps) times[at].push(time);
    }
  }
  return times.map(summarize);
}

/** The `{ median, p95 }` of one function. The options are those of `interleave`. */
export const measure = async (run, options) => (await interleave([run], options))[0];

/** Three significant digits, which is more than a repeat would agree on. */
export const figure = (number, digits = 3) =>
  Number(number.toPrecision(digits)).toLocaleString('en-US', { maximumFractionDigits: 3 });

export const markdownTable = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

export const verdict = (isMet) => (isMet ? 'yes' : '**no**');

/** Rows of `{ name, value, limit, unit }`. A value that could not be measured counts as a miss. */
export function limitTable(rows) {
  const amount = (value, unit) => `${figure(value, value < 1000 ? 3 : 5)}${unit === 'x' ? '' : ' '}${unit}`;
  const cells = ({ name, value, limit, unit }) => [
    name,
    value === undefined ? 'not measured' : amount(value, unit),
    amount(limit, unit),
    verdict(value <= limit),
  ];
  return markdownTable(['', 'Measured', 'Limit', 'Met'], rows.map(cells));
}

/** Named measurements, which print as a table. */
export class Timings {
  #rows = [];

  async time(name, run, options) {
    const { median, p95 } = await measure(run, options);
    this.#rows.push([name, figure(median), figure(p95)]);
  }

  toString() {
    return markdownTable(['Operation', 'Median, ms', 'p95, ms'], this.#rows);
  }
}
