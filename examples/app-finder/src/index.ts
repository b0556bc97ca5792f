import { definePlugin } from 'bite/plugin';
import { methods } from './methods.ts';
import { list } from './tools/list.ts';
import { reveal } from './tools/reveal.ts';
import { selection } from './tools/selection.ts';
import { tag } from './tools/tag.ts';
import { trash } from './tools/trash.ts';

export default definePlugin({
  api: 1,
  name: 'finder',
  description: 'Finder and the files of the home folder',
  tools: [list, selection, reveal, tag, trash],
  bridge: {
    module: 'FinderBridge',
    sources: new URL('../swift/', import.meta.url),
    methods,
    sandbox: new URL('./sandbox.js', import.meta.url),
  },
});
