import { type Entity, reconcile, type Source } from 'bite/plugin';
import { wordsOf } from './library.ts';
import { readTracks, type Track } from './methods.ts';

const toEntity = (track: Track): Entity => ({
  id: track.id,
  stamp: JSON.stringify(track),
  containers: [],
  title: track.title,
  body: wordsOf(track),
  people: track.artist ? [track.artist] : [],
});

export const source: Source = {
  openWith: 'music_track',
  access: () => ({ route: 'scripting', live: false }),
  async *crawl(request, context) {
    const { tracks } = await context.call(readTracks, {});
    yield* reconcile({ items: tracks.map(toEntity), known: await request.known(), load: (entities) => entities });
  },
};
