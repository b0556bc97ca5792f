import { defineMethod, z } from '@bite/host';

export const ping = defineMethod({
  name: 'sys.ping',
  effect: 'read',
  params: z.object({}),
  result: z.object({ pong: z.literal(true) }),
});

export const version = defineMethod({
  name: 'sys.version',
  effect: 'read',
  params: z.object({}),
  result: z.object({ version: z.string(), protocol: z.int() }),
});

/** With `probe`, macOS may ask the person. */
export const probe = defineMethod({
  name: 'sys.probe',
  effect: 'read',
  params: z.object({ app: z.string(), probe: z.boolean() }),
  result: z.object({ state: z.string() }),
});
