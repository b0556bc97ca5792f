import { definePlugin } from 'bite/plugin';
import { control, readPlayer, readPlaylists, readTracks } from './methods.ts';
import { source } from './source.ts';
import { nowPlaying } from './tools/now-playing.ts';
import { playback } from './tools/playback.ts';
import { playlists } from './tools/playlists.ts';
import { search } from './tools/search.ts';
import { getTrack } from './tools/track.ts';

export default definePlugin({
  api: 1,
  name: 'music',
  description: 'Apple Music',
  tools: [nowPlaying, playback, search, getTrack, playlists],
  bridge: {
    methods: [readPlayer, readPlaylists, readTracks, control],
    sandbox: new URL('./sandbox.js', import.meta.url),
  },
  source,
});
