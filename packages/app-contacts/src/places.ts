import type { Place, ReadContext } from '@bite/host';
import { listAccounts } from './methods.ts';

export interface Accounts {
  visible: readonly Place[];
  /** Where a new card goes. */
  default: Place | undefined;
  meId: string | undefined;
  /** Linked cards are shown as one, unless an account is hidden: a unified card would hold its details. */
  unify: boolean;
}

const toPlace = ({ id, name }: { id: string; name: string }): Place => ({
  kind: 'account',
  id,
  name: name || 'On My Mac',
});

/** It never raises a prompt, since another app's read may be asking. */
export const allAccounts = async (context: ReadContext): Promise<Place[]> =>
  (await context.call(listAccounts, { prompt: false })).accounts.map(toPlace);

export async function loadAccounts(
  context: ReadContext,
  { prompt = context.caller.face !== 'background' }: { prompt?: boolean } = {},
): Promise<Accounts> {
  const { accounts, default_id, me_id } = await context.call(listAccounts, { prompt });
  const visible = await context.visible(accounts.map(toPlace));
  return {
    visible,
    default: visible.find(({ id }) => id === default_id) ?? visible[0],
    meId: me_id,
    unify: visible.length === accounts.length,
  };
}
