// What the contract suite runs against, and through which face.
import { Temporal } from 'temporal-polyfill';
import { startBite } from 'bite/testing';

const { BITE_HELPER_BIN, BITE_TEST_REAL_APPS } = process.env;

function chooseTarget() {
  if (!BITE_HELPER_BIN) return 'sandbox';
  if (process.platform !== 'darwin') return 'stand-ins';
  return BITE_TEST_REAL_APPS ? 'mac' : 'sandbox';
}

/** `mac` is someone's real data, so only test:mac chooses it. There a test touches only what it made. */
export const target = chooseTarget();

/** One on each side of UTC. Their clocks change in opposite directions. */
export const ZONES = ['America/Los_Angeles', 'Pacific/Auckland'];

/** In the title of everything that this run makes. */
export const MARK = `bitetest${crypto.randomUUID().slice(0, 8)}`;

const PURGE = { from: '2040-01-01', to: '2052-01-01', text: MARK, limit: 1 };

/** A tool call as a person would type it. */
function commandLine(host, name, input) {
  const { cli = {} } = host.findTool(name).tool;
  const { confirm, ...rest } = input;
  const text = (value) => (typeof value === 'object' ? JSON.stringify(value) : String(value));
  const flags = Object.entries(rest)
    .filter(([parameter]) => !cli.args?.includes(parameter))
    .flatMap(([parameter, value]) => [value].flat().map((one) => `--${parameter.replaceAll('_', '-')}=${text(one)}`));
  const verb = cli.verb ?? name.replace('_', ' ').replaceAll('_', '-');
  const args = (cli.args ?? []).flatMap((parameter) => rest[parameter] ?? []);
  return [...verb.split(' '), ...args, ...flags, ...(confirm ? ['--yes'] : []), '--json'];
}

const throughCli =
  (bite) =>
  async (name, input = {}) => {
    const { code, json } = await bite.cli(commandLine(bite.host, name, input));
    if (code !== 0) throw Object.assign(new Error(json.error.message), json.error);
    return json;
  };

async function removeLeftovers(call) {
  const ours = ({ title, name }) => (title ?? name).includes(MARK);
  for (let event; (event = (await call('calendar_events_search', PURGE)).events.find(ours)); ) {
    await call('calendar_event_delete', { id: event.id, span: 'all', confirm: true });
  }
  for (const { id } of (await call('reminders_search', { text: MARK })).reminders.filter(ours)) {
    await call('reminders_delete', { id, confirm: true });
  }
  for (const { id } of (await call('contacts_search', { query: MARK })).contacts.filter(ours)) {
    await call('contacts_delete', { id, confirm: true });
  }
}

/** A bite of its own for the enclosing `describe`. It has no index, and cannot send. */
export function useTarget({ zone = ZONES[0], face = 'mcp' } = {}) {
  let count = 0;
  const subject = {
    zone,
    /** A title that no other item has. */
    title: () => `${MARK} ${++count}.`,
    /** A time on the zone's clocks, as results give it. */
    local: (clock, where = zone) =>
      Temporal.PlainDateTime.from(clock).toZonedDateTime(where).withTimeZone(zone).toString({ timeZoneName: 'never' }),
    today: (days = 0) => Temporal.Now.plainDateISO(zone).add({ days }).toString(),
    fails: (name, input) =>
      subject.call(name, input).then(
        () => Promise.reject(new Error(`${name} did not fail`)),
        (error) => error,
      ),
    /** Undoes the last change, and gives what the preview said could not come back. */
    async undo() {
      const { cannot_restore = [] } = await subject.call('undo');
      return { ...(await subject.call('undo', { confirm: true })), cannot_restore };
    },
  };
  before(async () => {
    subject.bite = await startBite({
      config: 'send = "off"\ndisabled_apps = ["index"]',
      env: { TZ: zone, ...(target !== 'sandbox' && { BITE_SANDBOX: '0', BITE_HELPER_BIN }) },
    });
    subject.call = face === 'cli' ? throughCli(subject.bite) : (await subject.bite.mcp()).call;
  });
  after(async () => {
    try {
      if (target === 'mac') await removeLeftovers(subject.call);
    } finally {
      await subject.bite?.close();
    }
  });
  return subject;
}
