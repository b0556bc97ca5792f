import { BiteError, type WriteContext } from '@bite/host';
import type { Shelves } from '@bite/kit/eventkit/places';
import { createReminder, deleteReminder, type NativeReminder, type ReminderFields, updateReminder } from './methods.ts';
import { checkUnchanged, stateOf, UNREACHABLE } from './reminder.ts';

export interface Update {
  before: NativeReminder;
  fields: ReminderFields;
  /** The caller has confirmed that a move which Reminders refuses may be made by a copy and a delete. */
  mayCopy: boolean;
}

export async function saveUpdate(
  { before, fields, mayCopy }: Update,
  shelves: Shelves,
  context: WriteContext,
): Promise<NativeReminder> {
  await checkUnchanged(context, shelves, before);
  if (Object.keys(fields).length === 0) return before;
  try {
    return (await context.call(updateReminder, { id: before.id, fields })).reminder;
  } catch (thrown) {
    const error = BiteError.from(thrown);
    if (error.code !== 'move_refused') throw error;
    if (!mayCopy) {
      throw new BiteError(error.code, 'Reminders will not move it between these lists, as happens with shared ones.', {
        fix: `Create it in the other list and delete this one. That loses: ${UNREACHABLE}`,
      });
    }
  }
  const { reminder } = await context.call(createReminder, { fields: { ...stateOf(before), ...fields } });
  await context.call(deleteReminder, { id: before.id }).catch((cause: unknown) => {
    const { code, message } = BiteError.from(cause);
    throw new BiteError(code, `It was copied as ${reminder.id}, but the original may remain: ${message}`, {
      outcomeUnknown: true,
      cause,
    });
  });
  return reminder;
}
