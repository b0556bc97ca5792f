import { stringify } from 'smol-toml';
import { BiteError } from '../api/errors.ts';
import { answersTo, PLACE_KINDS, type Place } from '../api/place.ts';
import type { Plugin } from '../api/plugin.ts';
import type { Fields } from '../api/tool.ts';
import type { TestBite } from './test-bite.ts';

export type ToolCall = readonly [tool: string, input?: Fields];

async function isInCrawl(bite: TestBite, { name, source }: Plugin, place: Place): Promise<boolean> {
  const request = { cursor: undefined, known: () => Promise.resolve(new Map<string, string>()), options: {} };
  for await (const { upsert } of source?.crawl(request, bite.context(name)) ?? []) {
    if (upsert.some(({ account, containers }) => account === place.id || containers.includes(place.id))) return true;
  }
  return false;
}

/**
 * Hides each of a plugin's places in turn, and says where it still shows: in its source, or in the
 * result or error of a call. The calls are its reads that need no arguments, and any that are given.
 * It replaces the config.
 */
export async function findHidingLeaks(bite: TestBite, name: string, more: readonly ToolCall[] = []): Promise<string[]> {
  const plugin = bite.host.plugins.find((candidate) => candidate.name === name);
  if (!plugin?.places) throw new BiteError('plugin_error', `No plugin called "${name}" lists its places.`);
  const plain = plugin.tools.filter(({ effect, input }) => effect === 'read' && input.safeParse({}).success);
  const calls: ToolCall[] = [...plain.map((tool) => [tool.name] as const), ...more];
  const places = await plugin.places(bite.context(name));
  const leaks: string[] = [];

  for (const place of places) {
    bite.configure(stringify({ hide: { [PLACE_KINDS[place.kind]]: [place.id] } }));
    // A name that another place has too, as every account has an inbox, gives nothing away.
    const telling = [place.id, place.name].filter(
      (word) => !places.some((other) => other !== place && answersTo(other, word)),
    );
    for (const [tool, input] of calls) {
      const shown = await bite
        .call(tool, input)
        .then(JSON.stringify, (error: BiteError) => `${error.message} ${error.fix}`);
      const untold = telling.filter((word) => !JSON.stringify(input ?? {}).includes(word));
      if (untold.some((word) => shown.includes(JSON.stringify(word))))
        leaks.push(`${tool} shows the ${place.kind} "${place.name}"`);
    }
    if (await isInCrawl(bite, plugin, place)) leaks.push(`the source yields from the ${place.kind} "${place.name}"`);
  }
  bite.configure('');
  return leaks;
}
