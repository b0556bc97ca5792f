import type { Entity, Source } from '@bite/host';
import { reconcileAll } from '@bite/kit/reconcile';
import { handlesOf, nameOf } from './card.ts';
import { type Entry, loadDirectory } from './directory.ts';
import { contactsRevision } from './methods.ts';

function toEntity({ card, accounts }: Entry): Omit<Entity, 'stamp'> {
  const title = nameOf(card);
  const handles = handlesOf(card);
  const lines = [
    [card.first, card.last, card.nickname].filter((part) => part && !title.split(' ').includes(part)),
    [card.job_title, card.department, card.org],
    handles,
    card.urls?.map(({ value }) => value) ?? [],
    ...(card.addresses ?? []).map(({ street, city, state, postal_code, country }) => [
      street,
      city,
      state,
      postal_code,
      country,
    ]),
  ];
  return {
    id: card.id,
    account: accounts[0].id,
    containers: [],
    title,
    body: lines
      .map((parts) => parts.filter(Boolean).join(', '))
      .filter(Boolean)
      .join('\n'),
    people: handles.length > 0 ? handles.map((handle) => `${title} <${handle}>`) : [title],
  };
}

export const source: Source = {
  openWith: 'contacts_get',
  async access(context) {
    await context.call(contactsRevision, {});
    return { route: 'contacts', live: true };
  },
  revision: async (context) => (await context.call(contactsRevision, {})).revision,
  async *crawl(request, context) {
    const { entries } = await loadDirectory(context, { prompt: false });
    yield* reconcileAll(entries.map(toEntity), await request.known());
  },
  async verify(ids, context) {
    const { byId } = await loadDirectory(context, { prompt: false });
    return new Map(ids.filter((id) => byId.has(id)).map((id) => [id, {}]));
  },
};
