import type { NativeEvent, Participant } from '@bite/app-calendar/methods';
import type { Mac } from '../app.ts';
import { localZone } from '@bite/host';
import { cast, me, myAddresses, type Person, story } from '../cast.ts';
import { EVENTKIT_ACCOUNTS, dayFromToday, timeFromToday } from '../items.ts';
import { Random } from '../random.ts';
import { calendarsOf, seriesOf } from './state.ts';

const CALENDARS = {
  home: { id: 'A1C3E5F7-0B2D-4F61-8A93-5C7E9B1D3F01', title: 'Home', ...EVENTKIT_ACCOUNTS.personal, writable: true },
  family: {
    id: 'A1C3E5F7-0B2D-4F61-8A93-5C7E9B1D3F02',
    title: 'Family',
    ...EVENTKIT_ACCOUNTS.personal,
    writable: true,
  },
  health: {
    id: 'A1C3E5F7-0B2D-4F61-8A93-5C7E9B1D3F03',
    title: 'Health',
    ...EVENTKIT_ACCOUNTS.personal,
    writable: true,
  },
  work: { id: 'A1C3E5F7-0B2D-4F61-8A93-5C7E9B1D3F04', title: 'Work', ...EVENTKIT_ACCOUNTS.work, writable: true },
  holidays: {
    id: 'A1C3E5F7-0B2D-4F61-8A93-5C7E9B1D3F05',
    title: 'Holidays',
    ...EVENTKIT_ACCOUNTS.subscribed,
    writable: false,
  },
};

const LARGE_COUNT = 20_000;
const LARGE_DAYS = { back: 1400, ahead: 400 };

type Draft = Partial<NativeEvent> & Pick<NativeEvent, 'title' | 'start' | 'end'>;

function timed(title: string, day: number, clock: string, minutes: number, more: Partial<NativeEvent> = {}): Draft {
  const start = timeFromToday(day, clock);
  return { title, start, end: start + minutes * 60_000, time_zone: localZone(), availability: 'busy', ...more };
}

function allDay(title: string, first: number, last: number, more: Partial<NativeEvent> = {}): Draft {
  const days = { first: dayFromToday(first), last: dayFromToday(last) };
  return { title, start: 0, end: 0, days, availability: 'free', ...more };
}

const guest = ({ name, emails }: Person, status: Participant['status'] = 'accepted'): Participant => ({
  name,
  url: `mailto:${emails[0]}`,
  status,
});

const myself = (status: Participant['status'] = 'accepted'): Participant => ({
  name: me.name,
  url: `mailto:${myAddresses.work}`,
  status,
  me: true,
});

const meeting = (organizer: Participant, ...others: Participant[]): Partial<NativeEvent> => ({
  organizer,
  attendees: [organizer, ...others],
  status: 'confirmed',
});

/** The days from today to a weekday of this week, which runs from Sunday (0) to Saturday. */
const toWeekday = (weekday: number): number => weekday - new Date().getDay();

function drafts(): Record<keyof typeof CALENDARS, Draft[]> {
  const { roof, trip, project } = story;
  const { london, newYork, manager, designer, customer, supplier, roofer, doctor, mother, friend } = cast;
  const weekly = (day: number, interval: number = 1): Partial<NativeEvent> => ({
    rules: [{ frequency: 'weekly', interval, weekdays: [{ day: day + 1, week: 0 }] }],
  });
  const yearly: Partial<NativeEvent> = { rules: [{ frequency: 'yearly', interval: 1 }] };
  return {
    work: [
      timed(`${project} review`, 0, '14:00', 60, {
        ...meeting(myself(), guest(london), guest(newYork, 'tentative'), {
          ...guest(designer, 'pending'),
          optional: true,
        }),
        location: 'Room Fjord',
        notes: `Go or no-go for the ${project} launch.\n1. Latency after the cache fix\n2. Budget\n3. Sales forecast`,
        url: 'https://meet.nordlicht.example/aurora',
        alarms: [{ offset: -600 }],
      }),
      timed('Stand-up', toWeekday(2) - 56, '09:30', 15, {
        ...weekly(2),
        ...meeting(myself(), guest(london), guest(designer)),
        url: 'https://meet.nordlicht.example/stand-up',
      }),
      timed(`1:1 with ${manager.givenName}`, toWeekday(4) - 28, '11:00', 30, {
        ...weekly(4, 2),
        ...meeting(guest(manager), myself()),
      }),
      timed('Focus time', toWeekday(3) - 14, '13:00', 180, { ...weekly(3), availability: 'free' }),
      timed('Design critique', 1, '10:30', 45, meeting(guest(designer), myself('pending'), guest(london))),
      timed('Sales pipeline', 2, '15:00', 60, meeting(guest(newYork), myself('declined'))),
      timed('Supplier call', 3, '16:00', 30, { ...meeting(guest(supplier), myself()), status: 'canceled' }),
      timed('さくら商事 定例', 4, '17:00', 60, { ...meeting(myself(), guest(customer)), time_zone: customer.timeZone }),
      timed(`${project} kick-off`, -30, '10:00', 90, meeting(guest(manager), myself(), guest(london), guest(newYork))),
      allDay('Out of office', trip.leavesInDays, trip.returnsInDays, { availability: 'unavailable' }),
    ],
    home: [
      timed('Pick up the parcel', 0, '17:30', 20, { location: 'Post office' }),
      timed('Yoga', toWeekday(1) - 70, '18:30', 60, { ...weekly(1), alarms: [{ offset: -1800 }] }),
      timed(`Dinner with ${friend.givenName}`, 2, '19:30', 120, { location: 'Café Niño' }),
      timed('Roof inspection', -9, '08:00', 60, { notes: `${roofer.name}, ${roofer.organization}` }),
      allDay('Roof work', roof.startsInDays, roof.startsInDays + 2, {
        notes: `Quoted at ${roof.quote}. Move the car.`,
      }),
      timed('House closing', -1900, '10:00', 120),
    ],
    family: [
      allDay(`${mother.givenName}'s birthday`, 5, 5, yearly),
      allDay(`${trip.city} trip`, trip.leavesInDays, trip.returnsInDays, { notes: `Booking ${trip.booking}` }),
      timed('Sunday lunch', toWeekday(0) + 7, '12:30', 120, { location: `${mother.givenName}'s` }),
    ],
    health: [
      timed(`Check-up with Dr. ${doctor.familyName}`, 6, '08:30', 45, {
        location: doctor.organization,
        notes: 'Fast for twelve hours before the blood test.',
        alarms: [{ offset: -86_400 }, { offset: -3600 }],
      }),
    ],
    holidays: [allDay('Harbour Day', 9, 9, { ...yearly, availability: undefined })],
  };
}

function* filler(random: Random): Generator<Draft> {
  const people = Object.values(cast);
  for (let made = 0; made < LARGE_COUNT; made++) {
    const person = random.pick(people);
    const title = `${random.pick(['Planning', 'Review', 'Call', 'Interview', 'Workshop', 'Lunch'])} with ${person.givenName}`;
    const clock = `${String(random.int(7, 19)).padStart(2, '0')}:${random.pick(['00', '30'])}`;
    yield timed(title, random.int(-LARGE_DAYS.back, LARGE_DAYS.ahead), clock, random.pick([15, 30, 60]), {
      ...(random.chance(0.5) && meeting(myself(), guest(person))),
      ...(random.chance(0.3) && { notes: `Agenda for meeting ${made}.` }),
    });
  }
}

export function seed(mac: Mac): void {
  const random = new Random(3);
  const store = seriesOf(mac);
  const created = timeFromToday(-90, '09:00');
  const add = (calendar_id: string, draft: Draft): void => {
    const master = { id: random.uuid(), calendar_id, created, modified: created, ...draft };
    store.put(master.id, { master });
  };
  const events = drafts();
  for (const [key, calendar] of Object.entries(CALENDARS)) {
    calendarsOf(mac).put(calendar.id, calendar);
    for (const draft of events[key as keyof typeof CALENDARS]) add(calendar.id, draft);
  }
  if (mac.size === 'large') for (const draft of filler(random)) add(CALENDARS.work.id, draft);
}
