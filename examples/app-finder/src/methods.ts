import { defineMethod, z } from 'bite/plugin';

const nativeItem = z.object({
  path: z.string(),
  kind: z.enum(['file', 'folder', 'link']),
  bytes: z.number().optional(),
  /** Milliseconds since 1970. */
  modified: z.number().optional(),
  tags: z.array(z.string()).optional(),
});
export type NativeItem = z.output<typeof nativeItem>;

const at = z.object({ path: z.string() });
const nothing = z.object({});

/** The only method that takes a path as a person types it. The others take the path that it gives. */
export const readItem = defineMethod({
  name: 'finder.item',
  effect: 'read',
  params: at,
  result: z.object({ home: z.string(), item: nativeItem.optional() }),
});

/** In any order, without hidden files. */
export const readChildren = defineMethod({
  name: 'finder.children',
  effect: 'read',
  params: at,
  result: z.object({ items: z.array(nativeItem) }),
});

export const revealItem = defineMethod({ name: 'finder.reveal', effect: 'mark', params: at, result: nothing });

export const setTags = defineMethod({
  name: 'finder.set_tags',
  effect: 'mark',
  params: at.extend({ tags: z.array(z.string()) }),
  result: nothing,
});

/** Gives the item's path in the Trash. */
export const trashItem = defineMethod({ name: 'finder.trash', effect: 'destroy', params: at, result: at });

/** Never overwrites: that is a `conflict`. */
export const restoreItem = defineMethod({
  name: 'finder.restore',
  effect: 'update',
  params: z.object({ from: z.string(), to: z.string() }),
  result: nothing,
});

/** Only Finder itself knows what is selected, so this one is a script. */
export const readSelection = defineMethod({
  name: 'finder.selection',
  effect: 'read',
  params: nothing,
  result: z.object({ urls: z.array(z.string()) }),
  script: {
    target: { name: 'Finder', bundleId: 'com.apple.finder' },
    language: 'JavaScript',
    file: new URL('./finder.osa.js', import.meta.url),
  },
});

export const methods = [readItem, readChildren, revealItem, setTags, trashItem, restoreItem, readSelection];
