import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { Runtime } from '@bite/host';
import type { KeyPath, Leaf } from '../files/format.ts';

type Env = Runtime['env'];

/** How a client starts bite. */
export interface Launch {
  program: readonly [node: string, script: string];
  /** They choose the sandbox or a Library. */
  options: readonly string[];
  env: Readonly<Record<string, string>>;
}

export interface Client {
  display: string;
  /** Where its settings may be, the usual place first. */
  files(home: string, env: Env): string[];
  /** Also shows that it is installed, where the folder of its settings would not. */
  marker?(home: string): string;
  /** The table of its MCP servers. */
  servers: KeyPath;
  /** What its entries hold besides the launch. */
  fixed?: Readonly<Record<string, Leaf>>;
  /** It keeps the program and its arguments in one list, and variables under `environment`. */
  oneList?: boolean;
  /** What a person should know before the first server is added. */
  caution?(home: string): string | undefined;
}

export const homeIn = (env: Env): string => resolve(env.HOME || homedir());

const xdgConfig = (home: string, env: Env): string => env.XDG_CONFIG_HOME || join(home, '.config');

function desktopApp(...path: string[]): Client['files'] {
  return (home, env) => {
    const mac = join(home, 'Library', 'Application Support', ...path);
    return process.platform === 'darwin' ? [mac] : [join(xdgConfig(home, env), ...path), mac];
  };
}

const CLIENTS = {
  'claude-code': {
    display: 'Claude Code',
    files: (home, env) => [join(env.CLAUDE_CONFIG_DIR || home, '.claude.json')],
    marker: (home) => join(home, '.claude'),
    servers: ['mcpServers'],
    fixed: { type: 'stdio' },
  },
  'claude-desktop': {
    display: 'Claude Desktop',
    files: desktopApp('Claude', 'claude_desktop_config.json'),
    servers: ['mcpServers'],
  },
  codex: {
    display: 'Codex',
    files: (home, env) => [join(env.CODEX_HOME || join(home, '.codex'), 'config.toml')],
    servers: ['mcp_servers'],
  },
  cursor: { display: 'Cursor', files: (home) => [join(home, '.cursor', 'mcp.json')], servers: ['mcpServers'] },
  vscode: {
    display: 'VS Code',
    files: desktopApp('Code', 'User', 'mcp.json'),
    servers: ['servers'],
    fixed: { type: 'stdio' },
  },
  gemini: { display: 'Gemini CLI', files: (home) => [join(home, '.gemini', 'settings.json')], servers: ['mcpServers'] },
  windsurf: {
    display: 'Windsurf',
    files: (home) => [
      join(home, '.codeium', 'windsurf', 'mcp_config.json'),
      join(home, '.config', 'devin', 'mcp_config.json'),
    ],
    servers: ['mcpServers'],
  },
  zed: {
    display: 'Zed',
    files: (home) => [join(home, '.config', 'zed', 'settings.json')],
    servers: ['context_servers'],
  },
  opencode: {
    display: 'OpenCode',
    files: (home, env) =>
      ['opencode.json', 'opencode.jsonc'].map((name) => join(xdgConfig(home, env), 'opencode', name)),
    servers: ['mcp'],
    fixed: { type: 'local', enabled: true },
    oneList: true,
  },
  zcode: {
    display: 'ZCode',
    files: (home) => [join(home, '.zcode', 'cli', 'config.json')],
    marker: (home) => join(home, '.zcode'),
    servers: ['mcp', 'servers'],
    caution(home) {
      const shared = join(home, '.agents', 'mcp.json');
      if (!existsSync(shared)) return undefined;
      return `Once it has a server of its own, ZCode stops reading ${shared}. Copy the servers from there.`;
    },
  },
} as const satisfies Record<string, Client>;

export type ClientKey = keyof typeof CLIENTS;
export const CLIENT_KEYS = Object.keys(CLIENTS) as ClientKey[];

export interface LocatedClient extends Client {
  key: ClientKey;
  home: string;
  detected: boolean;
  /** The file to write: the one that exists, else the one whose folder does. */
  path: string;
  /** Every place where an entry could be. */
  paths: readonly string[];
}

export function locateClients(env: Env): LocatedClient[] {
  const home = homeIn(env);
  return CLIENT_KEYS.map((key) => {
    const client: Client = CLIENTS[key];
    const paths = client.files(home, env);
    const found =
      paths.find((path) => existsSync(path)) ??
      paths.find((path) => dirname(path) !== home && existsSync(dirname(path)));
    const detected = found !== undefined || (client.marker !== undefined && existsSync(client.marker(home)));
    return { ...client, key, home, detected, path: found ?? paths[0] ?? '', paths };
  });
}
