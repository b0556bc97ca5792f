import { definePlugin, type Plugin, scriptLoad } from '@bite/host';
import { configCommands } from './commands/config.ts';
import { doctorCommand } from './commands/doctor.ts';
import { helperCommands } from './commands/helper.ts';
import { sandboxReset } from './commands/sandbox-reset.ts';
import { setupCommand } from './commands/setup.ts';
import { uninstallCommand } from './commands/uninstall.ts';
import { installHelperCommand } from './helper/command.ts';
import { ping, probe, version } from './methods.ts';
import { pluginCommands } from './plugins/commands.ts';
import { doctor } from './tools/doctor.ts';

export const setup: Plugin = definePlugin({
  api: 1,
  name: 'setup',
  description: "Set-up, diagnosis and the helper's installer",
  tools: [doctor],
  commands: [
    setupCommand,
    installHelperCommand,
    uninstallCommand,
    doctorCommand,
    ...configCommands,
    ...helperCommands,
    ...pluginCommands,
    sandboxReset,
  ],
  topics: {
    config: 'Read and change the settings',
    doctor: 'Find what is wrong, and how to fix it',
    helper: 'Talk to the native helper',
    plugins: 'Add apps that others have written, or write one',
    sandbox: 'The made-up Mac',
  },
  bridge: { methods: [ping, version, probe, scriptLoad] },
});
