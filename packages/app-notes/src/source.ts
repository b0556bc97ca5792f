import type { Access, Source } from '@bite/host';

const SCRIPTING: Access = {
  route: 'scripting',
  live: false,
  gap: 'Notes are as fresh as their last crawl, and their tables and tags are not searched. Full Disk Access lifts both.',
};

export const source: Source = {
  openWith: 'notes_get',
  async access({ host }) {
    const { openStore } = await import('./store/open.ts');
    if (!openStore(host)) return SCRIPTING;
    const { mayHaveOtherAccounts } = await import('./scripted/known-accounts.ts');
    const hasGap = host.mode !== 'library' && mayHaveOtherAccounts(host);
    const gap = 'Any notes in IMAP and Exchange accounts are as fresh as the last background crawl.';
    return { route: 'store', live: true, ...(hasGap && { gap }) };
  },
  revision: async (context) => (await import('./crawl.ts')).revision(context),
  async *crawl(request, context) {
    yield* (await import('./crawl.ts')).crawl(request, context);
  },
  verify: async (ids, context) => (await import('./crawl.ts')).verify(ids, context),
};
