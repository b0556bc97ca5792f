import { resolve } from 'node:path';
import { BiteError, type Fields, type Host, type Plugin, type Terminal } from '@bite/host';
import { openConfig } from '../config-keys.ts';
import { installPluginHelper } from '../helper/install.ts';
import { hasOwnHelper } from '../helper/recipe.ts';
import { locationsIn } from './list.ts';

const PACKAGE_NAME = /^(?:@[\w.-]+\/)?\w[\w.-]*$/;

/** A bare name is always a package, so that a folder which happens to lie here never stands in for one. */
const isKeptAsTyped = (location: string): boolean => PACKAGE_NAME.test(location) || /^~(?:\/|$)/.test(location);

async function load(location: string, terminal: Terminal): Promise<Plugin> {
  try {
    return await terminal.tryPlugin(location);
  } catch (cause) {
    const [reason] = BiteError.from(cause).message.split('\nRequire stack:');
    throw new BiteError('plugin_error', `${location} was not added. ${reason}`, {
      fix: PACKAGE_NAME.test(location)
        ? `Install the package with \`npm install --global\`, or write a folder as ./${location}`
        : 'Name the folder that holds its package.json. If it has yet to be built, run `npm install` there.',
      cause,
    });
  }
}

export async function addPlugin(typed: string, host: Host, terminal: Terminal): Promise<Fields> {
  const location = isKeptAsTyped(typed) ? typed : resolve(typed);
  const plugin = await load(location, terminal);
  const { name } = plugin;
  const earlier = locationsIn(openConfig(host)).get(name);
  const isBroken = host.brokenPlugins.some((broken) => broken.name === name);
  if (earlier !== undefined && earlier !== location && !isBroken) {
    throw new BiteError('conflict', `A plugin called "${name}" was already added, from ${earlier}.`, {
      fix: `Run: bite plugins remove ${name}`,
    });
  }

  if (hasOwnHelper(plugin)) {
    if (host.mode === 'mac') await installPluginHelper(host, plugin, { say: (line) => terminal.say(line) });
    else terminal.say(`Outside the sandbox, ${name} needs its own helper. On a Mac, run: bite install-helper`);
  }
  // Opened again, since a build takes long enough for the file to change.
  const config = openConfig(host);
  config.set(['plugins', name], location);
  config.save({ backup: false });
  terminal.say('Restart your MCP clients to see its tools.');
  return { added: name, location, tools: plugin.tools.map((tool) => tool.name) };
}
