import * as z from 'zod';

export const CONFIG_VERSION = 1;

const names = z.array(z.string().trim().min(1)).default([]);

/** The host's own keys. Plugins add theirs. */
export const hostConfig = z.object({
  version: z.literal(CONFIG_VERSION).default(CONFIG_VERSION).describe('The format of this file.'),
  timeout_secs: z.number().positive().max(86_400).default(300).describe('How long one helper call may take.'),
  release_repo: z.string().optional().describe('Accepted and not used.'),
  send: z.enum(['ask', 'allow', 'off']).default('ask').describe('Whether a send over MCP asks you first.'),
  read_only: z.boolean().default(false).describe("Removes every tool that changes Apple's data."),
  disabled_apps: names.describe('Apps to turn off everywhere.'),
  hide: z
    .strictObject({ accounts: names, mailboxes: names, calendars: names, lists: names, folders: names, chats: names })
    .prefault({})
    .describe('What does not exist for bite, by name or id.'),
  plugins: z
    .record(z.string(), z.string())
    .default({})
    .describe("Third-party plugins: each one's folder or package, by name."),
});

export type HostConfig = z.output<typeof hostConfig>;
