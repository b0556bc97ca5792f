import { BiteError, findPlace, type Place, type ReadContext } from 'bite/plugin';
import { readPlaylists, readTracks, type Track } from './methods.ts';

type Reader = Pick<ReadContext, 'call'>;

/** By name or id. An unknown or ambiguous name is an error that lists the candidates. */
export async function findPlaylist(nameOrId: string, context: Reader): Promise<Place> {
  const { playlists } = await context.call(readPlaylists, {});
  return findPlace(
    playlists.map((playlist): Place => ({ kind: 'list', ...playlist })),
    'list',
    nameOrId,
  );
}

export async function findTrack(id: string, context: Reader): Promise<Track> {
  const [track] = (await context.call(readTracks, { track_id: id })).tracks;
  if (!track) throw new BiteError('not_found', 'Music has no such track.');
  return track;
}

export const wordsOf = ({ artist, album, genre }: Track): string => [artist, album, genre].filter(Boolean).join('\n');
