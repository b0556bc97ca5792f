import { readTool, z } from 'bite/plugin';
import { findTrack } from '../library.ts';
import { track } from '../methods.ts';

export const getTrack = readTool({
  name: 'music_track',
  description: 'One track of the library.',
  input: z.object({ id: z.string() }),
  output: z.object({ track }),
  cli: { args: ['id'], examples: ['A000000000000001'] },
  run: async ({ id }, context) => ({ track: await findTrack(id, context) }),
});
