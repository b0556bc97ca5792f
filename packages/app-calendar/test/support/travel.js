// Moves the system from Los Angeles to Tokyo under a running server. It is given a scratch folder as its /etc.
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { startBite } from 'bite/testing';

const link = join(process.argv[2], 'localtime');
function travelTo(zone) {
  rmSync(link, { force: true });
  symlinkSync(`/usr/share/zoneinfo/${zone}`, link);
}

const { BITE_HELPER_BIN } = process.env;
travelTo('America/Los_Angeles');
const bite = await startBite({
  config: 'disabled_apps = ["index"]',
  env: BITE_HELPER_BIN && { BITE_SANDBOX: '0', BITE_HELPER_BIN },
});
const { call } = await bite.mcp();
await call('calendar_event_create', { title: 'Travel day', start: '2041-07-02' });
await call('calendar_event_create', { title: 'Travel call', start: '2041-07-02T18:00' });
travelTo('Asia/Tokyo');
const { time_zone, events } = await call('calendar_events_search', {
  text: 'travel',
  from: '2041-07-02',
  to: '2041-07-03',
});
console.log(JSON.stringify([time_zone, ...events.map(({ start }) => start)]));
await bite.close();
