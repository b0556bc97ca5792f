import { definePlugin, type Plugin } from '@bite/host';
import { brief } from './across/brief.ts';
import { person } from './across/person.ts';
import { dailyBrief } from './across/prompts.ts';
import { jobs } from './jobs.ts';
import { settings } from './settings.ts';
import { tapHooks } from './taps.ts';
import { indexCrawlCancel } from './tools/crawl-cancel.ts';
import { indexForget } from './tools/forget.ts';
import { indexRebuild } from './tools/rebuild.ts';
import { search } from './tools/search.ts';
import { indexStatus } from './tools/status.ts';
import { indexWipe } from './tools/wipe.ts';

export const index: Plugin = definePlugin({
  api: 1,
  name: 'index',
  description: 'One search across all apps, on LanceDB',
  tools: [search, brief, person, indexStatus, indexRebuild, indexCrawlCancel, indexForget, indexWipe],
  prompts: [dailyBrief],
  settings,
  jobs,
  instructions: 'To find something by its words or its people, start with search: it covers every app at once.',
  setup: tapHooks,
});
