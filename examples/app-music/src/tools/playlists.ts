import { readTool, z } from 'bite/plugin';
import { readPlaylists } from '../methods.ts';

export const playlists = readTool({
  name: 'music_playlists',
  description: 'Lists the playlists.',
  input: z.object({}),
  output: readPlaylists.result,
  cli: { examples: [''], columns: ['name', 'id'] },
  run: (_, context) => context.call(readPlaylists, {}),
});
