import { defineMethod, type Script, z } from 'bite/plugin';

const script: Script = {
  target: { name: 'Music', bundleId: 'com.apple.Music' },
  language: 'JavaScript',
  file: new URL('./music.osa.js', import.meta.url),
};

export const track = z.object({
  id: z.string(),
  title: z.string(),
  artist: z.string().optional(),
  album: z.string().optional(),
  genre: z.string().optional(),
  seconds: z.number().optional(),
});
export type Track = z.output<typeof track>;

export const playlist = z.object({ id: z.string(), name: z.string() });
export type Playlist = z.output<typeof playlist>;

export const player = z.object({
  /** Music's own word, such as `playing`, or `closed`. */
  state: z.string(),
  volume: z.number().optional(),
  /** Absent while stopped and, on macOS 26, for a track that is streamed. */
  track: track.optional(),
});
export type Player = z.output<typeof player>;

export const action = z.enum(['play', 'pause', 'next', 'previous']);

export const readPlayer = defineMethod({
  name: 'music.player',
  effect: 'read',
  params: z.object({}),
  result: player,
  script,
});

export const readPlaylists = defineMethod({
  name: 'music.playlists',
  effect: 'read',
  params: z.object({}),
  result: z.object({ playlists: z.array(playlist) }),
  script,
});

/** The whole library or one playlist, or the one track with `track_id`. */
export const readTracks = defineMethod({
  name: 'music.tracks',
  effect: 'read',
  params: z.object({ playlist_id: z.string().optional(), track_id: z.string().optional() }),
  result: z.object({ tracks: z.array(track) }),
  script,
});

/** An update, so that it is never replayed: `next` twice is not `next` once. */
export const control = defineMethod({
  name: 'music.control',
  effect: 'update',
  params: z.object({
    action: action.optional(),
    track_id: z.string().optional(),
    playlist_id: z.string().optional(),
    volume: z.number().optional(),
  }),
  result: player,
  script,
});
export type Control = z.output<typeof control.params>;
