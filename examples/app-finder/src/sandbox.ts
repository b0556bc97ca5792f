// A made-up home folder: a handler for each Swift method, and as much of Finder as the script uses.
import { basename, dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BiteError, handle, type SandboxApp, type ScriptClass } from 'bite/plugin';
import { type NativeItem, readChildren, readItem, restoreItem, revealItem, setTags, trashItem } from './methods.ts';

const HOME = '/Users/sam';
const FOLDERS = ['', '/Documents', '/Documents/Taxes', '/Downloads', '/Library', '/.ssh'];
const FILES = ['/Documents/Lease.pdf', '/Documents/Taxes/Receipts.csv', '/Downloads/Old installer.dmg', '/.ssh/config'];

const finder: SandboxApp = {
  seed(mac) {
    const items = mac.collection<NativeItem>('items');
    const modified = Date.now();
    for (const path of FOLDERS) items.put(HOME + path, { path: HOME + path, kind: 'folder', modified });
    for (const path of FILES) items.put(HOME + path, { path: HOME + path, kind: 'file', bytes: 4096, modified });
    mac.collection<string>('window').put('selected', HOME + FILES[0]);
  },

  start(mac) {
    const items = mac.collection<NativeItem>('items');
    const window = mac.collection<string>('window');

    function existing(path: string): NativeItem {
      const found = items.get(path);
      if (!found) throw new BiteError('not_found', `${path} does not exist.`);
      return found;
    }

    function move(from: string, to: string): void {
      existing(from);
      if (items.get(to)) throw new BiteError('conflict', `${to} exists.`);
      for (const moved of items.all().filter(({ path }) => `${path}/`.startsWith(`${from}/`))) {
        const path = to + moved.path.slice(from.length);
        items.delete(moved.path);
        items.put(path, { ...moved, path });
      }
    }

    const item: ScriptClass<NativeItem> = { properties: { url: ({ path }) => pathToFileURL(path).href } };
    const selected = (): NativeItem[] => items.all().filter(({ path }) => path === window.get('selected'));

    return {
      scripting: { classes: { application: { properties: { selection: { class: 'item', get: selected } } }, item } },
      handlers: [
        handle(readItem, ({ path }) => ({ home: HOME, item: items.get(resolve(path.replace(/^~/, HOME))) })),
        handle(readChildren, (folder) => ({
          items: items.all().filter(({ path }) => dirname(path) === folder.path && !basename(path).startsWith('.')),
        })),
        handle(revealItem, ({ path }) => {
          window.put('selected', existing(path).path);
          return {};
        }),
        handle(setTags, ({ path, tags }) => {
          items.put(path, { ...existing(path), tags: tags.length > 0 ? tags : undefined });
          return {};
        }),
        handle(trashItem, (trashed) => {
          const path = `${HOME}/.Trash/${mac.revision()} ${basename(trashed.path)}`;
          move(trashed.path, path);
          return { path };
        }),
        handle(restoreItem, ({ from, to }) => {
          move(from, to);
          return {};
        }),
      ],
    };
  },
};

export default finder;
