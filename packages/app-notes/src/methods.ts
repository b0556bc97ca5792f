import { defineMethod, type Script, z } from '@bite/host';

const script: Script = {
  target: { name: 'Notes', bundleId: 'com.apple.Notes' },
  language: 'JavaScript',
  file: new URL('./notes.osa.js', import.meta.url),
};

const id = z.string();
const entry = z.object({
  id,
  title: z.string(),
  folder: id,
  created: z.number().optional(),
  updated: z.number(),
  locked: z.boolean(),
});
const reading = entry.extend({
  text: z.string(),
  version: z.string(),
  html: z.string().optional(),
  attachments: z.array(z.string()).optional(),
});
const outcome = z.object({ note: reading.optional(), unread: z.boolean().optional() });
const destination = z.object({ account: id, folder: id.optional(), make: z.array(z.string()) });
const folder = z.object({ id, name: z.string(), parent: id });

/** A note as Notes has it now. A change must name its `version`. */
export type Reading = z.output<typeof reading>;
export type Destination = z.output<typeof destination>;

export const methods = {
  accounts: defineMethod({
    name: 'notes.accounts',
    effect: 'read',
    params: z.object({ except: z.string().optional() }),
    result: z.object({ accounts: z.array(z.object({ id, name: z.string(), folders: z.array(folder) })) }),
    script,
  }),
  defaultFolder: defineMethod({
    name: 'notes.default_folder',
    effect: 'read',
    params: z.object({ account: id.optional() }),
    result: z.object({ id }),
    script,
  }),
  count: defineMethod({
    name: 'notes.count',
    effect: 'read',
    params: z.object({ folders: z.array(id) }),
    result: z.object({ counts: z.array(z.number()) }),
    script,
  }),
  list: defineMethod({
    name: 'notes.list',
    effect: 'read',
    params: z.object({ folders: z.array(id) }),
    result: z.object({ notes: z.array(entry) }),
    script,
  }),
  texts: defineMethod({
    name: 'notes.texts',
    effect: 'read',
    params: z.object({ folder: id, ids: z.array(id).min(1) }),
    result: z.object({ texts: z.array(z.string()).min(1) }),
    script,
  }),
  read: defineMethod({
    name: 'notes.read',
    effect: 'read',
    params: z.object({ id, body: z.boolean() }),
    result: z.object({ note: reading.optional() }),
    script,
  }),
  create: defineMethod({
    name: 'notes.create',
    effect: 'create',
    params: z.object({ into: destination, html: z.string() }),
    result: outcome,
    script,
  }),
  change: defineMethod({
    name: 'notes.change',
    effect: 'update',
    params: z.object({ id, version: z.string(), into: destination.optional(), html: z.string().optional() }),
    result: outcome,
    script,
  }),
  delete: defineMethod({
    name: 'notes.delete',
    effect: 'destroy',
    params: z.object({ id, version: z.string() }),
    result: outcome,
    script,
  }),
};
