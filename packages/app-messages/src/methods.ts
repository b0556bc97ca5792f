import { defineMethod, type Script, z } from '@bite/host';

const script: Script = {
  target: { name: 'Messages', bundleId: 'com.apple.MobileSMS' },
  language: 'JavaScript',
  file: new URL('./messages.osa.js', import.meta.url),
};

export const listChats = defineMethod({
  name: 'messages.chats',
  effect: 'read',
  script,
  params: z.object({}),
  result: z.object({
    chats: z.array(z.object({ id: z.string(), title: z.string().nullable(), members: z.array(z.string()) })),
  }),
});

/** Hands one text or one file to Messages: for the chat if scripting knows it, or else for the handle. */
export const sendItem = defineMethod({
  name: 'messages.send',
  effect: 'send',
  script,
  params: z.object({
    chat_id: z.string().optional(),
    handle: z.string().optional(),
    service: z.string(),
    item: z.object({ kind: z.enum(['text', 'file']), value: z.string() }),
  }),
  result: z.object({}),
});
