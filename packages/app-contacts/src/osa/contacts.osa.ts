import { dispatcher, type Elements, ifPresent } from '@bite/kit/osa/dispatch';

interface Person {
  id(): string;
  get note(): () => string | null;
  set note(value: string);
}

interface Contacts {
  people: Elements<Person>;
  save(): void;
}

const TRIES = 10;
const PAUSE_SECONDS = 0.3;

const app = (): Contacts => Application<Contacts>('com.apple.AddressBook');

/** A card that was made a moment ago through the framework may not have reached the app yet. */
function personWith(id: string): Person {
  const person = app().people.byId(id);
  for (let tries = 1; tries < TRIES && ifPresent(() => person.id()) === undefined; tries++) delay(PAUSE_SECONDS);
  return person;
}

export const dispatch = dispatcher({
  get_note: ({ id }: { id: string }) => ({ note: personWith(id).note() ?? '' }),
  set_note({ id, note }: { id: string; note: string }) {
    const person = personWith(id);
    person.note = note;
    app().save();
    return { note: person.note() ?? '' };
  },
});
