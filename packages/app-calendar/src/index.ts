import { definePlugin } from '@bite/host';
import { methods } from './methods.ts';
import { calendars } from './places.ts';
import { settings } from './settings.ts';
import { source } from './source.ts';
import { availability } from './tools/availability.ts';
import { eventCreate } from './tools/event-create.ts';
import { eventDelete } from './tools/event-delete.ts';
import { eventGet } from './tools/event-get.ts';
import { eventUpdate } from './tools/event-update.ts';
import { eventsSearch } from './tools/events-search.ts';
import { listCalendars } from './tools/list-calendars.ts';

export const calendar = definePlugin({
  api: 1,
  name: 'calendar',
  description: 'Events and free time in Calendar',
  tools: [listCalendars, eventsSearch, eventGet, eventCreate, eventUpdate, eventDelete, availability],
  settings,
  bridge: { module: 'CalendarBridge', methods },
  // Reading `calendars.all` here would load its module, and build the methods' schemas, at every start.
  places: (context) => calendars.all(context),
  source,
  resources: [{ uri: 'bite://calendars', description: 'Your calendars', tool: listCalendars.name }],
  prompts: [
    {
      name: 'plan-my-week',
      description: 'Plan the next seven days from your events and reminders',
      text:
        'Plan my next seven days. Read my events with calendar_events_search, what is overdue or due with ' +
        'reminders_search (completed: false, due_within_days: 7), and my free time with calendar_availability and ' +
        'working_hours. Go through the days, point out clashes and invitations that I have not answered, and ' +
        'propose a free slot for each reminder that needs one. Change nothing until I agree.',
    },
  ],
});
