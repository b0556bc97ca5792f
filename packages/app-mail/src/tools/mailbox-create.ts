import { BiteError, nameKey, writeTool, z } from '@bite/host';
import { forceLiveInput } from '../inputs.ts';
import { makeMailbox } from '../methods.ts';
import { openMail } from '../open-mail.ts';
import { findAccount, LOCAL_ACCOUNT, mailboxId } from '../places.ts';
import { scriptedAccountId } from '../scripted/boxes.ts';
import { mailSettings } from '../settings.ts';

const MOST_CHARACTERS = 255;

function pathOf(name: string): string {
  const parts = name
    .normalize('NFC')
    .split('/')
    .map((part) => part.trim());
  if (!parts.some((part) => /^\.{0,2}$|\p{Cc}/u.test(part))) return parts.join('/');
  throw new BiteError('invalid_params', 'Each part of name needs some text besides dots, on one line.');
}

export const mailboxCreate = writeTool({
  name: 'mail_mailbox_create',
  description: 'Create a mailbox; A/B nests it. Only Mail itself can remove one.',
  effect: 'create',
  changes: 'apple',
  checkWith: 'mail_mailboxes_list',
  input: z.object({ name: z.string().max(MOST_CHARACTERS), account: z.string().optional(), ...forceLiveInput }),
  output: z.object({ created: z.boolean(), mailbox: z.string(), account: z.string() }),
  cli: { verb: 'mail create-mailbox', args: ['name'], examples: ['Receipts/2030 --account iCloud'] },

  async plan(input, context) {
    const path = pathOf(input.name);
    const { places } = await openMail(context);
    const named = input.account ?? context.settings(mailSettings).default_mail_account;
    // Every Mac has "On My Mac", for its Outbox.
    const onServers = places.accounts.filter(({ id }) => id !== LOCAL_ACCOUNT);
    const [account, ...others] = named === undefined ? onServers : [findAccount(places, named)];
    if (!account || others.length > 0) {
      const names = places.accounts.map(({ name }) => `"${name}"`).join(', ');
      throw new BiteError('ambiguous', `Which account? There are ${names || 'none'}.`, { fix: 'Pass account.' });
    }
    const existing = places.mailboxes.find((one) => one.account === account && nameKey(one.path) === nameKey(path));
    const facts = { mailbox: existing?.path ?? path, account: account.name };
    return {
      data: { facts, box: existing ? undefined : { account: scriptedAccountId(account.id), path } },
      summary: `Create the mailbox ${path} in ${account.name}`,
      preview: { ...facts, exists: existing !== undefined },
      places: [
        { kind: 'mailbox', id: mailboxId(account.id, path), name: path, aliases: path.split('/'), parent: account },
      ],
    };
  },

  async commit({ facts, box }, context) {
    if (!box) return { created: false, ...facts };
    if (await context.call(makeMailbox, box)) return { created: true, ...facts };
    throw new BiteError('app_error', 'Mail took the request, but does not show the mailbox.', { outcomeUnknown: true });
  },
});
