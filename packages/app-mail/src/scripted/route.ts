import { isLocked } from '@bite/host';
import type { MailRoute } from '../reader.ts';
import { askForAccounts, recallAccounts } from './accounts.ts';
import { crawlLockPath, recall } from './memory.ts';

const GAP =
  'Without Full Disk Access, Mail is crawled in the background, by default a year back, so the newest mail may be missing.';

/** Reads Mail by Apple Events, for a process without Full Disk Access. */
export const scriptedRoute: MailRoute = {
  listAccounts: (context, options) =>
    options?.cached ? recallAccounts(context, options.mayAsk) : askForAccounts(context),

  open: async (context, places) => new (await import('./reader.ts')).ScriptedReader(context, places),

  deferral({ host }) {
    if (!isLocked(crawlLockPath(host))) return undefined;
    return {
      reason: 'indexing_in_progress',
      indexing: { state: 'running', ...recall(host, 'progress') },
      hint: 'A crawl is keeping Mail busy. Use search meanwhile, or pass force_live to wait for Mail.',
    };
  },

  source: {
    access: () => ({ route: 'scripting', live: false, gap: GAP }),
    async *crawl(request, context) {
      yield* (await import('./crawl.ts')).crawl(request, context);
    },
  },
};
