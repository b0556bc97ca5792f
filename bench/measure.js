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
 * `{ median, p95 }`. In each round all get what `prepare(round)` returns, or the round's number. It is not timed.
 */
export async function interleave(runs, { rounds = 60, warmUps = 15, prepare } = {}) {
  const times = runs.map(() => []);
  for (let round = 0; round < warmUps + rounds; round++) {
    const input = (await prepare?.(round)) ?? round;
    for (const offset of runs.keys()) {
      const at = (round + offset) % runs.length;
      const time = await elapsed(() => runs[at](input));
      if (round >= warmUps) times[at].push(time);
    }
  }
  return times.map(summarize);
}

/** The `{ median, p95 }` of one function. The options are those of `interleave`. */
export const measure = async (run, options) => (await interleave([run], options))[0];

/** Three significant digits, which is more than a repeat would agree on. */
export const figure = (number) => Number(number.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 3 });

export const markdownTable = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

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
