import { BiteError } from './errors.ts';

/** Each kind of place, with its key under `hide` in the config, which is also its plural. */
export const PLACE_KINDS = {
  account: 'accounts',
  mailbox: 'mailboxes',
  calendar: 'calendars',
  list: 'lists',
  folder: 'folders',
  chat: 'chats',
} as const;
export type PlaceKind = keyof typeof PLACE_KINDS;

/** An account or a container: something that people name, and can hide. */
export interface Place {
  kind: PlaceKind;
  id: string;
  name: string;
  /** Other names that it answers to, such as an address, a path or a role. */
  aliases?: readonly string[];
  /** The container or account that holds it. Hiding that hides this too. */
  parent?: Place;
}

/** Equal for names that differ only in case, Unicode form or outer space. */
export const nameKey = (name: string): string => name.trim().normalize('NFKC').toLowerCase();

const FEWEST_PHONE_DIGITS = 8;

/** A name that is a phone number, such as `+14155550100`, also answers to `(415) 555-0100`. */
export function answersTo(place: Place, nameOrId: string): boolean {
  const key = nameKey(nameOrId);
  const digits = /\p{L}/u.test(key) ? '' : key.replace(/\D/g, '').replace(/^0+/, '');
  const isThatNumber = (name: string): boolean =>
    digits.length >= FEWEST_PHONE_DIGITS && /^\+\d+$/.test(name) && name.endsWith(digits);
  return [place.id, place.name, ...(place.aliases ?? [])].some((name) => nameKey(name) === key || isThatNumber(name));
}

const MOST_CANDIDATES = 40;

function listCandidates(places: readonly Place[], withIds: boolean): string {
  const shown = places.slice(0, MOST_CANDIDATES).map(({ id, name, parent }) => {
    const details = [parent && `in ${parent.name}`, withIds && `id ${id}`].filter(Boolean);
    return details.length > 0 ? `"${name}" (${details.join(', ')})` : `"${name}"`;
  });
  const rest = places.length - shown.length;
  return shown.join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** Every place with that name or id. None is an error that lists the candidates. */
export function findPlaces<P extends Place>(places: readonly P[], kind: PlaceKind, nameOrId: string): [P, ...P[]] {
  const candidates = places.filter((place) => place.kind === kind);
  const exact = candidates.find((place) => place.id === nameOrId);
  const [first, ...others] = exact ? [exact] : candidates.filter((place) => answersTo(place, nameOrId));
  if (first) return [first, ...others];
  const known =
    candidates.length > 0 ? `Known ${PLACE_KINDS[kind]}: ${listCandidates(candidates, false)}.` : 'There are none.';
  throw new BiteError('not_found', `No ${kind} is called "${nameOrId}". ${known}`);
}

/** The one place with that name or id. Several are an error too: never the first match. */
export function findPlace<P extends Place>(places: readonly P[], kind: PlaceKind, nameOrId: string): P {
  const matches = findPlaces(places, kind, nameOrId);
  if (matches.length === 1) return matches[0];
  throw new BiteError(
    'ambiguous',
    `"${nameOrId}" names several ${PLACE_KINDS[kind]}: ${listCandidates(matches, true)}.`,
    {
      fix: 'Name it by its id.',
    },
  );
}
