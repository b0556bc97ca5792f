import type { NativeReminder } from '@bite/app-reminders/methods';
import type { Mac } from '../app.ts';
import { localZone } from '@bite/host';
import { cast, story } from '../cast.ts';
import { EVENTKIT_ACCOUNTS, dayFromToday, timeFromToday } from '../items.ts';
import { Random } from '../random.ts';
import { dayComponents, listsOf, remindersOf } from './state.ts';

const LISTS = {
  inbox: {
    id: 'B2D4F608-1C3E-4A72-9BA4-6D8F0C2E4A01',
    title: 'Reminders',
    ...EVENTKIT_ACCOUNTS.personal,
    writable: true,
  },
  home: { id: 'B2D4F608-1C3E-4A72-9BA4-6D8F0C2E4A02', title: 'Home', ...EVENTKIT_ACCOUNTS.personal, writable: true },
  groceries: {
    id: 'B2D4F608-1C3E-4A72-9BA4-6D8F0C2E4A03',
    title: 'Groceries',
    ...EVENTKIT_ACCOUNTS.personal,
    writable: true,
  },
  health: {
    id: 'B2D4F608-1C3E-4A72-9BA4-6D8F0C2E4A04',
    title: 'Health',
    ...EVENTKIT_ACCOUNTS.personal,
    writable: true,
  },
  work: { id: 'B2D4F608-1C3E-4A72-9BA4-6D8F0C2E4A05', title: 'Work', ...EVENTKIT_ACCOUNTS.work, writable: true },
};

const LARGE_COUNT = 3000;

type Draft = Partial<NativeReminder> & { title: string };

function dueOn(day: number): Partial<NativeReminder> {
  const due = dayComponents(dayFromToday(day));
  return { start: due, due };
}

function dueAt(day: number, hour: number): Partial<NativeReminder> {
  const due = { ...dayComponents(dayFromToday(day)), hour, minute: 0, second: 0, time_zone: localZone() };
  return { start: due, due, alarms: [{ at: timeFromToday(day, `${String(hour).padStart(2, '0')}:00`) }] };
}

const doneOn = (day: number): Partial<NativeReminder> => ({
  completed: true,
  completed_at: timeFromToday(day, '18:00'),
});

function drafts(): Record<keyof typeof LISTS, Draft[]> {
  const { roof, trip, project } = story;
  return {
    inbox: [
      { title: `Send the receipts to ${cast.accountant.givenName}`, ...dueOn(-3), priority: 1 },
      { title: `Call ${cast.mother.givenName}`, ...dueAt(0, 19) },
      {
        title: 'Check the passports',
        ...dueOn(trip.leavesInDays - 14),
        notes: `For ${trip.city}, booking ${trip.booking}.`,
      },
      { title: 'Learn to bake sourdough', url: 'https://recipes.example.org/sourdough', priority: 9 },
      { title: 'Return the library books', ...dueOn(-6), ...doneOn(-7) },
    ],
    home: [
      {
        title: `Answer ${cast.roofer.givenName} about the roof quote`,
        ...dueAt(-1, 12),
        notes: `${roof.quote}, with gutters.`,
        priority: 5,
      },
      { title: 'Take out the recycling', ...dueAt(2, 20), rules: [{ frequency: 'weekly', interval: 1 }] },
      { title: 'Clear the driveway', ...dueOn(roof.startsInDays - 1) },
    ],
    groceries: [
      { title: 'Oat milk' },
      { title: 'Jalapeños' },
      { title: 'Crème fraîche' },
      { title: 'Coffee', ...doneOn(-2) },
    ],
    health: [{ title: 'Refill the prescription', ...dueOn(4), notes: `Ask at ${cast.doctor.organization}.` }],
    work: [
      { title: `Decide go or no-go for ${project}`, ...dueOn(0), priority: 1 },
      { title: 'Submit expenses', ...dueOn(10), rules: [{ frequency: 'monthly', interval: 1 }] },
    ],
  };
}

export function seed(mac: Mac): void {
  const random = new Random(5);
  let created = timeFromToday(-20, '09:00');
  const add = (calendar_id: string, draft: Draft): void => {
    created += 60_000;
    const reminder = {
      id: random.uuid(),
      calendar_id,
      priority: 0,
      completed: false,
      created,
      modified: created,
      ...draft,
    };
    remindersOf(mac).put(reminder.id, reminder);
  };
  const reminders = drafts();
  for (const [key, list] of Object.entries(LISTS)) {
    listsOf(mac).put(list.id, list);
    for (const draft of reminders[key as keyof typeof LISTS]) add(list.id, draft);
  }
  for (let made = 0; made < (mac.size === 'large' ? LARGE_COUNT : 0); made++) {
    const day = random.int(-1000, 60);
    const title = `${random.pick(['Email', 'Call', 'Thank', 'Remind'])} ${random.pick(Object.values(cast)).name}`;
    add(random.pick(Object.values(LISTS)).id, { title, ...dueOn(day), ...(day < -10 && doneOn(day)) });
  }
}
