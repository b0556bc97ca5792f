import { setTimeout as pause } from 'node:timers/promises';
import { BiteError, type Method, type Plugin, type ReadContext } from '@bite/host';
import { howToGrant, paneOf } from '@bite/kit/privacy';
import { probe } from '../methods.ts';
import { type Finding, problemFrom } from './finding.ts';
import { openPane } from './system-settings.ts';

const READ_MS = 10_000;

export interface Permission extends Finding {
  /** What macOS says, such as `authorized`. */
  access: string;
}

/** The plugins whose app the shared helper can ask macOS about. */
export const guardedApps = (plugins: readonly Plugin[]): Plugin[] =>
  plugins.filter(({ bridge }) => bridge?.module !== undefined && !bridge.sources);

function explain(app: string, access: string, context: ReadContext): Omit<Finding, 'name'> {
  const pane = paneOf(app);
  const refused = (detail: string, fix: string = howToGrant('bite-helper', pane)): Omit<Finding, 'name'> => ({
    state: 'problem',
    detail,
    fix,
    mend: () => openPane(context.host, pane),
  });
  switch (access) {
    case 'authorized':
      return { state: 'ok', detail: 'Allowed.' };
    case 'not_determined':
    case 'will_prompt_on_first_use':
      return { state: 'note', detail: 'macOS has yet to ask, or the app is closed.', fix: 'Run: bite doctor --probe' };
    case 'denied':
      return refused('Not allowed.');
    case 'write_only':
      return refused('Allowed to add, but not to read.', howToGrant('Full Access for bite-helper', pane));
    case 'denied_or_unavailable':
      return refused(
        'Allowed on paper, but a read fails.',
        `Turn bite-helper off and on in ${pane.path}: open "${pane.link}"`,
      );
    case 'restricted':
      return { state: 'problem', detail: 'A profile or Screen Time bars it.', fix: 'Ask whoever manages this Mac.' };
    case 'app_missing':
      return {
        state: 'problem',
        detail: 'The app is not installed.',
        fix: `Install it, or add ${app} to disabled_apps.`,
      };
    default:
      return {
        state: 'problem',
        detail: 'macOS gave no answer.',
        fix: 'Quit and reopen the app, then run: bite doctor --probe',
      };
  }
}

/**
 * For a scripted app the helper only asks macOS, whose answer can be out of date. So the app's first
 * read that needs no parameter is run too.
 */
async function readSomething({ name, bridge }: Plugin, context: ReadContext): Promise<void> {
  const methods = bridge?.methods ?? [];
  const simplest = methods.find(({ effect, params }) => effect === 'read' && params.safeParse({}).success);
  if (!simplest?.script) return;
  const slow = pause(READ_MS, undefined, { ref: false }).then(() => {
    throw new BiteError('timeout', `No answer in ${READ_MS / 1000} s.`, {
      fix: 'See whether the app is busy or is showing a dialog.',
    });
  });
  await Promise.race([context.as(name).call(simplest as Method<'read'>, {}), slow]);
}

/** With `prompt`, macOS asks the person where it has not yet. */
export async function checkPermission(plugin: Plugin, context: ReadContext, prompt: boolean): Promise<Permission> {
  const { name } = plugin;
  try {
    const { state: access } = await context.call(probe, { app: name, probe: prompt });
    if (access === 'authorized') await readSomething(plugin, context);
    return { name, access, ...explain(name, access, context) };
  } catch (error) {
    if (BiteError.from(error).code !== 'permission_denied') {
      return { ...problemFrom(name, error, 'Quit and reopen the app.'), access: 'error' };
    }
    return { name, access: 'denied_or_unavailable', ...explain(name, 'denied_or_unavailable', context) };
  }
}
