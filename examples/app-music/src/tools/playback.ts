import { BiteError, writeTool, z } from 'bite/plugin';
import { findPlaylist, findTrack } from '../library.ts';
import { action, type Control, control, player } from '../methods.ts';

export const playback = writeTool({
  name: 'music_playback',
  description: 'Plays, pauses, skips, or sets the volume.',
  effect: 'update',
  changes: 'apple',
  input: z.object({
    action: action.optional(),
    track_id: z.string().optional().describe('Plays this track.'),
    playlist: z.string().optional().describe('Plays this playlist.'),
    volume: z.int().min(0).max(100).optional(),
  }),
  output: player,
  cli: { args: ['action'], examples: ['pause', 'play --playlist Running', '--volume 30'] },
  checkWith: 'music_now_playing',
  async plan({ action, track_id, playlist, volume }, context) {
    const wishes = [track_id, playlist, action === 'play' ? undefined : action].filter((wish) => wish !== undefined);
    if (wishes.length > 1)
      throw new BiteError('invalid_params', 'Name a track or a playlist to play, or another action.');
    const list = playlist === undefined ? undefined : await findPlaylist(playlist, context);
    const title = track_id === undefined ? list?.name : (await findTrack(track_id, context)).title;
    const steps = [title === undefined ? action : `play "${title}"`, volume !== undefined && `volume ${volume}`];
    const would = steps.filter(Boolean).join(', ');
    if (!would) throw new BiteError('invalid_params', 'Give an action, a track_id, a playlist or a volume.');
    const data: Control = { action, track_id, playlist_id: list?.id, volume };
    return { data, summary: `Music: ${would}`, preview: { would } };
  },
  commit: (data, context) => context.call(control, data),
});
