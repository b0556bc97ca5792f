// Runs in JavaScript for Automation: synchronous, and without Node. Every call on a specifier is one Apple Event.
import { dispatcher, type Elements, ifPresent, ScriptError } from 'bite/osa';
import type { Control, Player, Playlist, Track } from '../methods.ts';

interface MusicTrack {
  persistentID(): string;
  name(): string;
  artist(): string;
  album(): string;
  genre(): string;
  duration(): number | null;
}

interface MusicPlaylist {
  persistentID(): string;
  name(): string;
  tracks: Elements<MusicTrack>;
}

interface Music {
  playerState(): string;
  get soundVolume(): () => number;
  set soundVolume(volume: number);
  currentTrack: MusicTrack;
  libraryPlaylists: Elements<MusicPlaylist>;
  userPlaylists: Elements<MusicPlaylist>;
  play(what?: MusicTrack | MusicPlaylist): void;
  pause(): void;
  nextTrack(): void;
  previousTrack(): void;
}

/** Music answers a command before it has carried it out. */
const SETTLE_SECONDS = 0.4;

const music = (): Music & { running(): boolean } => Application<Music>('com.apple.Music');

function only<Item>(matches: Elements<Item>, kind: string): Item {
  const [match] = matches();
  if (!match) throw new ScriptError('not_found', `Music has no such ${kind}.`);
  return match;
}

const playlistOf = (id: string | undefined): MusicPlaylist =>
  only(id === undefined ? music().libraryPlaylists : music().userPlaylists.whose({ persistentID: id }), 'playlist');

const trackOf = (id: string): MusicTrack => only(playlistOf(undefined).tracks.whose({ persistentID: id }), 'track');

type Facts = [id: string, title?: string, artist?: string, album?: string, genre?: string, seconds?: number | null];

const toTrack = (...[id, title = '', artist, album, genre, seconds]: Facts): Track => ({
  id,
  title,
  artist: artist || undefined,
  album: album || undefined,
  genre: genre || undefined,
  seconds: seconds ? Math.round(seconds) : undefined,
});

const describe = (one: MusicTrack): Track =>
  toTrack(one.persistentID(), one.name(), one.artist(), one.album(), one.genre(), one.duration());

/** Reads a column an event, however many items there are, and checks that the rows did not shift meanwhile. */
function byColumns<Row>(all: { length: number; persistentID(): string[] }, read: (ids: string[]) => Row[]): Row[] {
  if (all.length === 0) return [];
  const ids = all.persistentID();
  const rows = read(ids);
  if (all.persistentID().join() === ids.join()) return rows;
  throw new ScriptError('conflict', 'The library changed while it was being read. Try again.');
}

function player(): Player {
  // Asking a closed app anything would launch it.
  if (!music().running()) return { state: 'closed' };
  const state = music().playerState();
  const track = state === 'stopped' ? undefined : ifPresent(() => describe(music().currentTrack));
  return { state, volume: music().soundVolume(), track };
}

function playlists(): { playlists: Playlist[] } {
  const all = music().userPlaylists;
  return {
    playlists: byColumns(all, (ids) => {
      const names = all.name();
      return ids.map((id, row) => ({ id, name: names[row] ?? '' }));
    }),
  };
}

function tracks({ playlist_id, track_id }: Pick<Control, 'playlist_id' | 'track_id'>): { tracks: Track[] } {
  if (track_id !== undefined) return { tracks: [describe(trackOf(track_id))] };
  const all = playlistOf(playlist_id).tracks;
  return {
    tracks: byColumns(all, (ids) => {
      const [titles, artists, albums, genres, seconds] = [
        all.name(),
        all.artist(),
        all.album(),
        all.genre(),
        all.duration(),
      ];
      return ids.map((id, row) => toTrack(id, titles[row], artists[row], albums[row], genres[row], seconds[row]));
    }),
  };
}

function control({ action, track_id, playlist_id, volume }: Control): Player {
  const app = music();
  if (volume !== undefined) app.soundVolume = volume;
  if (track_id !== undefined) app.play(trackOf(track_id));
  else if (playlist_id !== undefined) app.play(playlistOf(playlist_id));
  else if (action === 'play') app.play();
  else if (action === 'pause') app.pause();
  else if (action === 'next') app.nextTrack();
  else if (action === 'previous') app.previousTrack();
  delay(SETTLE_SECONDS);
  return player();
}

export const dispatch = dispatcher({ player, playlists, tracks, control });
