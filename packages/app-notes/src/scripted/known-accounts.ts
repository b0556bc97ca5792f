import { answersTo, digest, type Host, nameKey } from '@bite/host';
import { DAY_MS } from '@bite/kit/dates';
import { scriptingMemory } from '@bite/kit/memory';
import { type ListedAccount, type ListedPlace, placesOf } from '../note.ts';

/** All accounts, for a process that cannot read the store, or those outside it. */
export type Scope = 'all' | 'others';

const { recall, remember } = scriptingMemory<Record<Scope, { day: number; accounts: ListedAccount[] }>>('notes');

const today = (): number => Math.floor(Date.now() / DAY_MS);
const nameDigest = (name: string): string => digest(nameKey(name));
const hiddenNames = ({ config: { hide } }: Host): string[] => [...hide.accounts, ...hide.folders];

const mapPlaces = (
  accounts: readonly ListedAccount[],
  change: (place: ListedPlace) => Partial<ListedPlace>,
): ListedAccount[] =>
  accounts.map((account) => ({
    ...account,
    ...change(account),
    folders: account.folders.map((folder) => ({ ...folder, ...change(folder) })),
  }));

/** A hidden place is stored without its name, and with digests of the config's entries that it answers to. */
export function rememberAccounts(
  host: Host,
  scope: Scope,
  listed: readonly ListedAccount[],
  day: number = today(),
): void {
  const places = listed.flatMap((account) => placesOf(account, false));
  const hidden = new Map(places.filter((place) => host.isHidden(place)).map((place) => [place.id, place]));
  const accounts = mapPlaces(listed, ({ id }) => {
    const place = hidden.get(id);
    if (!place) return { aliases: undefined };
    return {
      name: '',
      aliases: hiddenNames(host)
        .filter((name) => answersTo(place, name))
        .map(nameDigest),
    };
  });
  remember(host, scope, { day, accounts });
}

/** The accounts as scripting last listed them. */
export function recallAccounts(host: Host, scope: Scope): { accounts: ListedAccount[]; day: number } | undefined {
  const known = recall(host, scope);
  const named = ({ aliases }: ListedPlace): Partial<ListedPlace> => ({
    aliases: aliases && hiddenNames(host).filter((name) => aliases.includes(nameDigest(name))),
  });
  return known && { day: known.day, accounts: mapPlaces(known.accounts, named) };
}

/** Most Macs have no other account, and their reads should not have to launch Notes to find that out again. */
export function mayHaveOtherAccounts(host: Host): boolean {
  const known = recall(host, 'others');
  return !known || known.accounts.length > 0 || known.day !== today();
}

export function forgetHidden(host: Host): void {
  for (const scope of ['all', 'others'] as const) {
    const known = recallAccounts(host, scope);
    if (known) rememberAccounts(host, scope, known.accounts, known.day);
  }
}
