import type { Source } from '@bite/host';
import type { Whereabouts } from './source/passages.ts';
import { requireChatDb } from './store/chat-db.ts';

const MESSAGES_AROUND_A_HIT = 20;

export const source: Source = {
  openWith: 'messages_history',
  access({ host }) {
    requireChatDb(host);
    return { route: 'store', live: true };
  },
  revision: ({ host }) => requireChatDb(host).revision(),
  async *crawl(request, context) {
    yield* (await import('./source/crawl.ts')).crawl(request, context);
  },
  verify: async (ids, context) => (await import('./source/verify.ts')).verify(ids, context),
  locate({ extra }, bodyOffset) {
    const { chat, rows, starts } = extra as Whereabouts;
    const row = rows.findLast((_, at) => (starts[at] ?? 0) <= bodyOffset) ?? rows[0];
    return { chat_id: chat, around: String(row), limit: MESSAGES_AROUND_A_HIT };
  },
};
