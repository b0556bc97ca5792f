import { decodeCursor, encodeCursor, fold, readTool, z } from 'bite/plugin';
import { findPlaylist, wordsOf } from '../library.ts';
import { readTracks, track } from '../methods.ts';

export const search = readTool({
  name: 'music_search',
  description: 'Finds tracks in the library or in a playlist.',
  input: z.object({
    text: z.string().default('').describe('Words of the title, artist, album or genre.'),
    playlist: z.string().optional(),
    limit: z.int().min(1).max(200).default(25),
    cursor: z.string().optional(),
  }),
  output: z.object({ tracks: z.array(track), truncated: z.boolean(), next_cursor: z.string().optional() }),
  cli: { args: ['text'], examples: ['harbour', '--playlist Running'], columns: ['title', 'artist', 'album', 'id'] },
  async run({ text, playlist, limit, cursor }, context) {
    const playlist_id = playlist === undefined ? undefined : (await findPlaylist(playlist, context)).id;
    const words = fold(text).split(/\s+/);
    const matches = (await context.call(readTracks, { playlist_id })).tracks.filter((candidate) => {
      const folded = fold(`${candidate.title}\n${wordsOf(candidate)}`);
      return words.every((word) => folded.includes(word));
    });
    const start = cursor === undefined ? 0 : decodeCursor(cursor, z.int().min(0));
    const end = start + limit;
    const truncated = end < matches.length;
    return { tracks: matches.slice(start, end), truncated, ...(truncated && { next_cursor: encodeCursor(end) }) };
  },
});
