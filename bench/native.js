// Times Calendar and Contacts, warm over MCP, through the Swift helper on 20,000 events and 10,000 contacts.
//
//   BITE_HOME=DIR scripts/with-swift node bin/bite.js install-helper
//   BITE_HELPER_BIN=DIR/bin/bite-helper node --import tsx bench/native.js
//
// The stand-in for EventKit scans every event for each query, which is no work of bite's. Its share is that of
// the same query when it keeps no event. bite's own is the rest of the processor time of the server and the helper.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listEvents } from '@bite/app-calendar/methods';
import { addDays, DAY_MS, startOf } from '@bite/kit/dates';
import { startBite } from 'bite/testing';
import { Random } from '../packages/sandbox/src/random.ts';
import { elapsed, figure, markdownTable, measure } from './measure.js';

const EVENTS = 20_000;
const CONTACTS = 10_000;
const FIRST_DAY = '2030-01-01';
const DAYS = 1800;

const { BITE_HELPER_BIN } = process.env;
if (!BITE_HELPER_BIN || process.platform === 'darwin') {
  console.error('This needs BITE_HELPER_BIN to name a helper that was built against the stand-ins.');
  process.exit(1);
}

const random = new Random(Date.now());
const word = () =>
  Array.from({ length: 3 }, () => random.pick(['ka', 'mo', 'ri', 'len', 'sá', 'to', 'vi', 'nor'])).join('');
const phone = () => `+1${random.int(201, 989)}55501${random.int(10, 99)}`;
const guest = () => ({ name: word(), url: `mailto:${word()}@example.com`.replaceAll('á', 'a'), status: 2 });

function event(_, number) {
  const start = startOf(FIRST_DAY) + random.int(0, DAYS) * DAY_MS + random.int(14, 38) * 1_800_000;
  const details = { title: `${word()} ${word()}`, notes: Array.from({ length: 20 }, word).join(' '), zone: 'UTC' };
  const attendees = random.chance(0.5) ? [guest(), guest(), guest()] : undefined;
  return { id: `event-${number}`, calendar: 'home', start, end: start + 1_800_000, ...details, attendees };
}

const cards = Array.from({ length: CONTACTS }, (_, number) => ({
  id: `card-${number}`,
  container: 'icloud',
  givenName: word(),
  familyName: word(),
  organizationName: word(),
  emailAddresses: [{ value: `contact${number}@example.com` }],
  phoneNumbers: [{ value: phone() }],
}));

const ROUNDS = 100;

const threadsOf = (pid) => readdirSync(`/proc/${pid}/task`).map((thread) => `/proc/${pid}/task/${thread}`);
const childrenOf = (pid) =>
  threadsOf(pid).flatMap((thread) => readFileSync(`${thread}/children`, 'utf8').split(' ').filter(Boolean));
const processorMs = (pids) =>
  pids
    .flatMap(threadsOf)
    .reduce((sum, thread) => sum + Number.parseInt(readFileSync(`${thread}/schedstat`, 'utf8'), 10) / 1e6, 0);

/** The time that a call takes, and the mean processor time that it costs those processes. */
async function cost(run, pids, prepare) {
  await measure(run, { prepare, warmUps: 0, rounds: 30 });
  const before = processorMs(pids());
  const times = await measure(run, { prepare, warmUps: 0, rounds: ROUNDS });
  return { ...times, processor: (processorMs(pids()) - before) / ROUNDS };
}

const bite = await startBite({ config: 'disabled_apps = ["index"]', env: { BITE_SANDBOX: '0', BITE_HELPER_BIN } });
try {
  const folder = join(bite.home, 'stand-ins');
  mkdirSync(folder);
  const write = (name, value) => writeFileSync(join(folder, `${name}.json`), JSON.stringify(value));
  write('eventkit', {
    sources: [{ id: 'icloud', title: 'iCloud' }],
    calendars: [{ id: 'home', title: 'Home', source: 'icloud', entity: 0 }],
    events: Array.from({ length: EVENTS }, event),
    reminders: [],
  });
  write('contacts', { containers: [{ id: 'icloud', name: 'iCloud' }], groups: [], cards });

  const { call, pid } = await bite.mcp();
  const week = () => {
    const from = addDays(FIRST_DAY, random.int(0, DAYS - 7));
    return { from, to: addDays(from, 6) };
  };
  const standIn = ({ from }) => {
    const range = { from: startOf(from), to: startOf(addDays(from, 7)) };
    return bite.context('calendar').call(listEvents, { ...range, calendar_ids: ['home'], series_id: 'none' });
  };
  const working_hours = [{ time_zone: 'Europe/London' }, { time_zone: 'America/New_York' }];
  const byCard = (query) => () => call('contacts_search', { query: query(random.pick(cards)) });
  const operations = {
    "A week's events, first 50": [(range) => call('calendar_events_search', range), standIn],
    "A week's availability": [(range) => call('calendar_availability', range), standIn],
    'The same in two zones': [(range) => call('calendar_availability', { ...range, working_hours }), standIn],
    'Contacts by name': [byCard(({ givenName, familyName }) => `${givenName} ${familyName}`)],
    'Contacts by two letters': [byCard(({ givenName }) => givenName.slice(0, 2))],
    'Contacts by number': [byCard(({ phoneNumbers }) => phoneNumbers[0].value.slice(2))],
  };

  await call('contacts_groups');
  const firstRead = await elapsed(byCard(({ familyName }) => familyName));
  const rows = [];
  for (const [name, [run, scan]] of Object.entries(operations)) {
    const { median, p95, processor } = await cost(run, () => [pid, ...childrenOf(pid)], week);
    const otherHelper = () =>
      childrenOf(process.pid).filter((child) => readFileSync(`/proc/${child}/comm`, 'utf8').startsWith('bite-helper'));
    const share = scan ? (await cost(scan, otherHelper, week)).processor : 0;
    rows.push([name, ...[median, p95, share, processor - share].map((time) => figure(time))]);
  }
  console.log(
    markdownTable(['Operation', 'Median, ms', 'p95, ms', 'Processor: stand-in, ms', 'Processor: bite, ms'], rows),
  );
  console.log(`\nThe first contact search after a change reads all cards: ${figure(firstRead)} ms.`);
} finally {
  await bite.close();
}
