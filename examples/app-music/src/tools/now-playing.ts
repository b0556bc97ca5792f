import { readTool, z } from 'bite/plugin';
import { player, readPlayer } from '../methods.ts';

export const nowPlaying = readTool({
  name: 'music_now_playing',
  description: 'What Music is playing, and how loud.',
  input: z.object({}),
  output: player,
  cli: { examples: [''] },
  run: (_, context) => context.call(readPlayer, {}),
});
