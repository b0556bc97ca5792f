import { join } from 'node:path';
import { Bite } from '../bite.js';
import { ensureMail, warmUp } from '../library.js';
import { figure, limitTable } from '../measure.js';
import { Queries } from '../queries.js';
import { searchTail } from './limits.js';

/** What counts as linear: the time for each item may grow this much at ten times the size. */
const LINEAR = 1.25;

async function build(parent, scratch, count) {
  const library = ensureMail(join(parent, `short-${count}`), { count, shortBodies: true });
  const bite = new Bite(library, join(scratch, `index-${count}`));
  warmUp(library);
  return { bite, ...(await bite.build()) };
}

/** A million short messages, against a tenth of that. */
export default async function million({ scratch, options }) {
  const count = Number(options['million-size']);
  const parent = options['million-dir'] ?? scratch;
  const small = await build(parent, scratch, Math.round(count / 10));
  const large = await build(parent, scratch, count);
  large.bite.warmUp();
  const client = await large.bite.connect();
  const p95 = await searchTail(client, new Queries(count)).finally(() => client.close());
  for (const { bite } of [small, large]) bite.remove();

  const times = `${figure(large.ms / 1000)} s, against ${figure(small.ms / 1000)} s for a tenth`;
  return {
    about: `${figure(large.rows, 7)} messages with short bodies`,
    markdown: limitTable([
      {
        name: `Growth of the build time per item: ${times}`,
        value: large.ms / large.rows / (small.ms / small.rows),
        limit: LINEAR,
        unit: 'x',
      },
      { name: 'Memory: building, peak', value: large.peakMemory, limit: 1500, unit: 'MB' },
      { name: 'Warm search, p95', value: p95, limit: 30, unit: 'ms' },
    ]),
  };
}
