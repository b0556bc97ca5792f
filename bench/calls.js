// The same requests to bite and to the peer, and the comparison of their answers.
import { addDays } from '@bite/kit/dates';

const LIMIT = 20;
const LIST = 50;
/** The most that either gives at once. */
const PAGE = 200;

const rowOf = ({ id }) => Number.parseInt(id);

const searchFor = (draw) => ({
  draw,
  bite: (query) => ['search', { query, limit: LIMIT }],
  peer: (query) => ['search', { query, limit: LIMIT }],
});

/** Each has a name, a target ratio, a way to draw its argument, and the call that each program gets. */
export const CALLS = [
  { name: 'Search: a common word', target: 5, ...searchFor((queries) => queries.common()) },
  {
    name: 'Search: a common word, account and dates',
    target: 5,
    draw: (queries) => ({ query: queries.common(), ...queries.filters() }),
    bite: ({ before, ...rest }) => ['search', { ...rest, until: addDays(before, -1), limit: LIMIT }],
    peer: ({ since, ...rest }) => ['search', { ...rest, after: since, limit: LIMIT }],
  },
  { name: 'Search: a phrase', target: 2, ...searchFor((queries) => queries.phrase()) },
  { name: 'Search: two words', target: 2, ...searchFor((queries) => queries.twoWords()) },
  { name: 'Search: a rare word', target: 2, ...searchFor((queries) => queries.rare()) },
  {
    name: 'Subject search',
    target: 2,
    draw: (queries) => queries.subjectWord(),
    bite: (subject) => ['search', { subject, limit: LIMIT }],
    peer: (query) => ['search', { query, scope: 'subject', limit: LIMIT }],
  },
  {
    name: `A list of ${LIST}`,
    target: 2,
    draw: (queries) => queries.account(),
    bite: ({ name, roles }) => ['mail_messages_search', { account: name, mailbox: roles.inbox, limit: LIST }],
    peer: ({ name, roles }) => ['get_emails', { account: name, mailbox: roles.inbox, limit: LIST }],
  },
  {
    name: 'One message',
    target: 2,
    draw: (queries) => queries.row(),
    bite: (row) => ['mail_message_get', { id: String(row) }],
    peer: (row) => ['get_email', { message_id: row }],
  },
];

/** A message counts as the same only with the same subject and the same first words. */
const contentOf = ({ id, subject, content }) =>
  `${rowOf({ id })} ${subject} ${content
    .match(/\p{L}+/gu)
    ?.slice(0, 20)
    .join(' ')}`;

/** The two rank differently, so a search is compared by all of its matches and not by its first page. */
async function biteFinds(client, [tool, input]) {
  if (tool !== 'search') {
    const { messages, message } = await client.call(tool, input);
    return messages?.map(rowOf) ?? [contentOf(message)];
  }
  const rows = [];
  let cursor;
  do {
    const page = await client.call(tool, { ...input, sort: 'newest', limit: PAGE, cursor });
    rows.push(...page.hits.map(rowOf));
    cursor = page.next_cursor;
  } while (cursor);
  return rows;
}

async function peerFinds(client, [tool, input]) {
  if (tool !== 'search') {
    const answer = await client.call(tool, input);
    return answer.result?.map(rowOf) ?? [contentOf(answer)];
  }
  const rows = [];
  let page;
  do {
    const { result } = await client.call(tool, { ...input, limit: PAGE, offset: rows.length });
    // It wraps an empty list once more, to add a hint.
    page = result.result ?? result;
    rows.push(...page.map(rowOf));
  } while (page.length === PAGE);
  return rows;
}

/** How many messages both return for these arguments, and how many only one of them. */
export async function compare(call, drawn, clients) {
  const counts = { both: 0, onlyBite: 0, onlyPeer: 0 };
  for (const argument of drawn) {
    const ours = new Set(await biteFinds(clients.bite, call.bite(argument)));
    const theirs = await peerFinds(clients.peer, call.peer(argument));
    const both = theirs.filter((found) => ours.has(found)).length;
    counts.both += both;
    counts.onlyBite += ours.size - both;
    counts.onlyPeer += theirs.length - both;
    if (both < theirs.length) console.error(`Only the peer finds some messages for ${JSON.stringify(argument)}`);
  }
  return counts;
}
