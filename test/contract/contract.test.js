// One suite for every implementation of the native methods: the sandbox, the Swift helper on stand-ins
// (BITE_HELPER_BIN), and a real Mac (npm run test:mac).
import { availability } from './availability.js';
import { contacts } from './contacts.js';
import { events } from './events.js';
import { reminders } from './reminders.js';
import { scripted } from './scripted.js';
import { series } from './series.js';
import { target, useTarget, ZONES } from './target.js';
import { tour } from './tour.js';
import { undoing } from './undoing.js';

describe(`the contract, on the ${target}`, () => {
  for (const zone of ZONES) {
    describe(`over MCP in ${zone}`, () => {
      const bite = useTarget({ zone });
      describe('events', () => events(bite));
      describe('series', () => series(bite));
      describe('availability', () => availability(bite));
      describe('reminders', () => reminders(bite));
      if (zone !== ZONES[0]) return;
      describe('contacts', () => contacts(bite));
      describe('undo', () => undoing(bite));
      // The stand-ins run no scripts.
      if (target !== 'stand-ins') describe('scripted apps', () => scripted(bite));
    });
  }

  // Each call starts two processes, so the sandbox takes one zone only.
  for (const zone of target === 'sandbox' ? ZONES.slice(1) : ZONES) {
    describe(`in a terminal in ${zone}`, () => tour(useTarget({ zone, face: 'cli' })));
  }
});
