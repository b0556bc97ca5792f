import type { Source } from '@bite/host';
import { pickRoute } from './open-mail.ts';

/** Whichever route this process has now does the work. Only the store's is live, and so is asked the last two. */
export const source: Source = {
  openWith: 'mail_message_get',
  access: async (context) => (await pickRoute(context)).source.access(context),
  async *crawl(request, context) {
    yield* (await pickRoute(context)).source.crawl(request, context);
  },
  untilOpen: async (context) => (await import('./scripted/schedule.ts')).untilOpen(context),
  revision: async (context) => (await pickRoute(context)).source.revision?.(context) ?? '',
  verify: async (ids, context) => (await pickRoute(context)).source.verify?.(ids, context) ?? new Map(),
};
