// A made-up Music. The real script runs against it, and may use only the terms that are declared here.
import { appleEventError, type SandboxApp, type ScriptClass } from 'bite/plugin';
import type { Playlist, Track } from './methods.ts';

interface StoredPlaylist extends Playlist {
  tracks: Track[];
}

interface Deck {
  state: string;
  volume: number;
  queue: Track[];
  position: number;
}

const TRACKS: Track[] = [
  ['Harbour Lights', 'The Tide Tables', 'Slack Water', 'Folk'],
  ['Low Tide', 'The Tide Tables', 'Slack Water', 'Folk'],
  ['Café at Dawn', 'Zoë Marlowe', 'Early Trains', 'Jazz'],
  ['Last Kilometre', 'Pace Car', 'Splits', 'Electronic'],
].map(([title = '', artist, album, genre], at) => ({
  id: `A00000000000000${at + 1}`,
  title,
  artist,
  album,
  genre,
  seconds: 200 + at,
}));

const LIBRARY: StoredPlaylist = { id: 'B000000000000000', name: 'Library', tracks: TRACKS };
const PLAYLISTS: StoredPlaylist[] = [
  { id: 'B000000000000001', name: 'Running', tracks: TRACKS.slice(2).reverse() },
  { id: 'B000000000000002', name: 'Someday', tracks: [] },
];

const track: ScriptClass<Track> = {
  properties: {
    persistentID: ({ id }) => id,
    name: ({ title }) => title,
    artist: ({ artist }) => artist,
    album: ({ album }) => album,
    genre: ({ genre }) => genre,
    duration: ({ seconds }) => seconds,
  },
};

const playlist: ScriptClass<StoredPlaylist> = {
  properties: { persistentID: ({ id }) => id, name: ({ name }) => name },
  elements: { tracks: { class: 'track', all: ({ tracks }) => tracks } },
};

const music: SandboxApp = {
  start(mac) {
    const decks = mac.collection<Deck>('decks');
    const deck = (): Deck => decks.get('deck') ?? { state: 'stopped', volume: 50, queue: TRACKS, position: 0 };
    const change = (changes: Partial<Deck>): void => decks.put('deck', { ...deck(), ...changes });
    const start = (queue: Track[], position: number): void =>
      change(queue[position] ? { state: 'playing', queue, position } : { state: 'stopped', position: 0 });

    const application: ScriptClass<undefined> = {
      properties: {
        playerState: { get: () => deck().state, enumeration: true },
        soundVolume: { get: () => deck().volume, set: (_, volume) => change({ volume: volume.number() }) },
        currentTrack: {
          class: 'track',
          get() {
            if (deck().state === 'stopped') throw appleEventError(-1728, "Can't get object.");
            return deck().queue[deck().position];
          },
        },
      },
      elements: {
        libraryPlaylists: { class: 'libraryPlaylist', all: () => [LIBRARY] },
        userPlaylists: { class: 'userPlaylist', all: () => PLAYLISTS },
      },
    };

    return {
      scripting: {
        classes: { application, track, libraryPlaylist: playlist, userPlaylist: playlist },
        commands: {
          play: {
            run(what) {
              if (what.type === 'absent') start(deck().queue, deck().position);
              else if (what.type === 'track') start(TRACKS, TRACKS.indexOf(what.object<Track>('track')));
              else start(what.object<StoredPlaylist>('userPlaylist').tracks, 0);
            },
          },
          pause: { run: () => change({ state: deck().state === 'stopped' ? 'stopped' : 'paused' }) },
          nextTrack: { run: () => start(deck().queue, deck().position + 1) },
          previousTrack: { run: () => start(deck().queue, Math.max(0, deck().position - 1)) },
        },
      },
    };
  },
};

export default music;
