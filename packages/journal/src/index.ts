import { definePlugin, type Plugin } from '@bite/host';
import { clearActivity } from './clear-command.ts';
import { record } from './recording.ts';
import { activity } from './tools/activity.ts';
import { undo } from './tools/undo.ts';

export const journal: Plugin = definePlugin({
  api: 1,
  name: 'journal',
  description: 'Activity and undo',
  tools: [activity, undo],
  commands: [clearActivity],
  setup: record,
});
