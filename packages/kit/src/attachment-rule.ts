// Which files may be sent, and where attachments may be saved. A stranger's message can talk an agent
// into naming any path, so the rule judges real paths and allows only what a person sees in Finder.
import { accessSync, constants, mkdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, extname, isAbsolute, join, resolve, sep } from 'node:path';
import { BiteError, type ReadContext, z } from '@bite/host';

/** Each plugin that sends or saves files spreads this shape into its own settings. */
export const attachmentSettings = z.object({
  attachment_dirs: z
    .array(z.string().regex(/^(~$|~?\/)/, 'expected a path that starts with / or ~/'))
    .default([])
    .describe('More folders that attachments may come from and be saved in.'),
});

type Context = Pick<ReadContext, 'host' | 'caller' | 'settings'>;

export interface OutgoingFile {
  /** The real path. */
  path: string;
  name: string;
  size: number;
  modified: number;
}

const MOST_NAME_BYTES = 200;
const MOST_EXTENSION_LENGTH = 16;

const homeOf = ({ host }: Context): string => host.env.HOME ?? homedir();

/** A relative path is taken only from a terminal: an MCP server's working folder means nothing to its caller. */
function absolute(path: string, context: Context): string {
  if (path === '~' || path.startsWith('~/')) return join(homeOf(context), path.slice(1));
  if (isAbsolute(path) || context.caller.face === 'cli') return resolve(path);
  throw new BiteError('invalid_params', `"${path}" is not an absolute path.`);
}

/** Resolves links in as much of the path as exists, so that a refusal does not tell what does. */
function real(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return join(real(dirname(path)), basename(path));
  }
}

/** Ignores case, as a Mac's disk does. */
const isWithin = (path: string, dir: string): boolean =>
  (path + sep).toLowerCase().startsWith(join(dir, sep).toLowerCase());

function objection(path: string, context: Context): string | undefined {
  const home = homeOf(context);
  const added = context.settings(attachmentSettings).attachment_dirs.map((dir) => absolute(dir, context));
  const cloud = ['Mobile Documents', 'CloudStorage'].map((name) => join(home, 'Library', name));
  const innermost = (dirs: string[]): string | undefined =>
    dirs
      .map(real)
      .filter((dir) => isWithin(path, dir))
      .sort((a, b) => b.length - a.length)[0];

  if (innermost([context.host.dataDir])) return "is in bite's data folder";
  const root = innermost([home, tmpdir(), '/tmp', ...cloud, ...added]);
  if (root === undefined) return 'is outside the home and temporary folders';
  const library = innermost([join(home, 'Library'), context.host.libraryDir]);
  if (library !== undefined && library.length > root.length) return 'is in a Library folder';
  const below = path.slice(root.length).split(sep);
  return below.some((name) => name.startsWith('.')) ? 'is hidden, or in a hidden folder' : undefined;
}

function allowed(path: string, context: Context): string {
  const realPath = real(absolute(path, context));
  const reason = objection(realPath, context);
  if (reason === undefined) return realPath;
  throw new BiteError('permission_denied', `"${path}" ${reason}, which attachments may not use.`, {
    fix: 'Use a visible folder such as ~/Downloads. The user can add places with attachment_dirs in the config.',
  });
}

function fileError(action: string, path: string, cause: unknown): BiteError {
  const { code = 'unknown error' } = cause as NodeJS.ErrnoException;
  if (code === 'ENOENT') return new BiteError('not_found', `There is no file at "${path}".`, { cause });
  const kind = code === 'EACCES' || code === 'EPERM' ? 'permission_denied' : 'invalid_params';
  return new BiteError(kind, `Cannot ${action} "${path}" (${code}).`, { cause });
}

/** A file that may be sent. Call it in the plan, and `checkUnchanged` in the commit. */
export function outgoingFile(path: string, context: Context): OutgoingFile {
  const realPath = allowed(path, context);
  try {
    accessSync(realPath, constants.R_OK);
  } catch (cause) {
    throw fileError('read', path, cause);
  }
  const stats = statSync(realPath);
  if (!stats.isFile()) throw new BiteError('invalid_params', `"${path}" is not a file. Zip a folder to send it.`);
  return { path: realPath, name: basename(realPath), size: stats.size, modified: stats.mtimeMs };
}

/** What leaves must be what the person was shown. */
export function checkUnchanged(file: OutgoingFile, context: Context): void {
  const now = outgoingFile(file.path, context);
  if (now.path !== file.path || now.size !== file.size || now.modified !== file.modified) {
    throw new BiteError('conflict', `"${file.path}" changed while the message was being prepared. Nothing was sent.`);
  }
}

/** The real path of a folder that attachments may be saved in. It need not exist yet. */
export const savingDir = (dir: string | undefined, context: Context): string => allowed(dir ?? tmpdir(), context);

/** A sender's file name as one visible name of a length that a disk takes. */
function safeName(name: string): { stem: string; extension: string } {
  const leaf = name.split(/[/\\]/).at(-1) ?? '';
  const visible = leaf.replace(/[\p{Cc}\p{Bidi_Control}:]/gu, '_').replace(/^[.\s]+/, '');
  const extension = extname(visible).length <= MOST_EXTENSION_LENGTH ? extname(visible) : '';
  const stem = visible.slice(0, visible.length - extension.length);
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(MOST_NAME_BYTES));
  return { stem: stem.slice(0, read) || 'attachment', extension };
}

/** Saves under a name that is free, as Finder does (`invoice 2.pdf`), and returns the path. */
export function saveFile(dir: string | undefined, name: string, bytes: Uint8Array, context: Context): string {
  if (bytes.length === 0) throw new BiteError('not_found', `"${name}" is empty, so it was not saved.`);
  const folder = savingDir(dir, context);
  const { stem, extension } = safeName(name);
  try {
    mkdirSync(folder, { recursive: true });
  } catch (cause) {
    throw fileError('make the folder', folder, cause);
  }
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${stem}${copy > 1 ? ` ${copy}` : ''}${extension}`);
    try {
      writeFileSync(path, bytes, { flag: 'wx', mode: 0o600 });
      return path;
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== 'EEXIST') throw fileError('write', path, cause);
    }
  }
}
