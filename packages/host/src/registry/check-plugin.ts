import { EFFECTS } from '../api/effect.ts';
import { API_VERSION, type Plugin } from '../api/plugin.ts';
import type { Tool } from '../api/tool.ts';
import { CONTROL_NAMES } from '../pipeline/controls.ts';

const NAME = /^[a-z][a-z0-9_]{0,39}$/;

const isName = (name: unknown): boolean => typeof name === 'string' && NAME.test(name);
const isZodObject = (schema: unknown): boolean => (schema as Tool['input'] | undefined)?._zod?.def.type === 'object';

function toolProblem(tool: Tool): string | undefined {
  if (!isName(tool.name)) return 'needs a name of at most 40 characters in a-z, 0-9 and _';
  if (typeof tool.description !== 'string') return 'has no description';
  if (!EFFECTS.includes(tool.effect)) return `needs an effect: ${EFFECTS.join(', ')}`;
  if (!isZodObject(tool.input) || !isZodObject(tool.output)) return 'needs zod objects as input and output';
  const { shape } = tool.input;
  const reserved = CONTROL_NAMES.find((name) => name in shape);
  if (reserved) return `declares "${reserved}", which belongs to the host`;
  const stray = tool.cli?.args?.find((name) => !(name in shape));
  if (stray) return `has the positional argument "${stray}", which is not a parameter`;
  if (tool.effect === 'read') return typeof tool.run === 'function' ? undefined : 'has no run function';
  if (tool.changes !== 'apple' && tool.changes !== 'local') return 'must say what it changes: apple or local';
  return typeof tool.plan === 'function' && typeof tool.commit === 'function' ? undefined : 'needs a plan and a commit';
}

/** What is wrong with something that claims to be a plugin, if anything. Types do not bind plain JavaScript. */
export function pluginProblem(plugin: Plugin | undefined): string | undefined {
  if (typeof plugin !== 'object' || plugin === null) return 'it is not a plugin object';
  if (plugin.api !== API_VERSION)
    return `it wants API version ${String(plugin.api)}, and this bite has ${String(API_VERSION)}`;
  if (!isName(plugin.name)) return 'it needs a name in a-z, 0-9 and _';
  if (typeof plugin.description !== 'string') return 'it has no description';
  if (!Array.isArray(plugin.tools)) return 'it has no list of tools';
  if (plugin.settings && !isZodObject(plugin.settings)) return 'its settings are not a zod object';
  for (const tool of plugin.tools as (Tool | undefined)[]) {
    const problem = tool ? toolProblem(tool) : 'is missing';
    if (problem) return `its tool "${String(tool?.name)}" ${problem}`;
  }
  const toolOf = (name: string): Tool | undefined => plugin.tools.find((tool) => tool.name === name);
  const resource = plugin.resources?.find(({ tool }) => toolOf(tool)?.effect !== 'read');
  return resource && `its resource ${resource.uri} names none of its read tools`;
}
