import {
  createList,
  createReminder,
  deleteList,
  deleteReminder,
  getReminder,
  listLists,
  listReminders,
  type NativeReminder,
  type ReminderFields,
  remindersRevision,
  updateReminder,
} from '@bite/app-reminders/methods';
import { BiteError } from '@bite/host';
import { type Handler, handle, type Mac } from '../app.ts';
import { checkWritable, newId, notFound, saved, saveFailed } from '../items.ts';
import { listsOf, remindersOf } from './state.ts';

function withFields(reminder: NativeReminder, fields: ReminderFields): NativeReminder {
  const next = saved(reminder, fields);
  if (next.rules && !next.due) throw saveFailed('A repeating reminder must have a due date.', 18);
  return { ...next, completed_at: next.completed ? (next.completed_at ?? next.modified) : undefined };
}

export function handlers(mac: Mac): Handler[] {
  const lists = listsOf(mac);
  const reminders = remindersOf(mac);

  function put(reminder: NativeReminder): { reminder: NativeReminder } {
    reminders.put(reminder.id, reminder);
    return { reminder };
  }

  function existing(id: string): NativeReminder {
    const reminder = reminders.get(id);
    if (!reminder) throw notFound('reminder');
    return reminder;
  }

  return [
    handle(listLists, () => ({ calendars: [...lists.all()], default_id: lists.all()[0]?.id })),
    handle(remindersRevision, () => ({ revision: mac.revision() })),
    handle(listReminders, ({ calendar_ids, completed }) => ({
      reminders: reminders
        .all()
        .filter((one) => calendar_ids.includes(one.calendar_id) && one.completed === (completed ?? one.completed)),
    })),
    handle(getReminder, ({ id }) => ({ reminder: reminders.get(id) })),
    handle(createReminder, ({ fields }) => {
      const { id: calendar_id } = checkWritable(lists, fields.calendar_id);
      return put(withFields({ id: newId(), calendar_id, title: '', priority: 0, completed: false }, fields));
    }),
    handle(updateReminder, async ({ id, fields }) => {
      const before = existing(id);
      const [from, to] = [before.calendar_id, fields.calendar_id ?? before.calendar_id].map((list) =>
        checkWritable(lists, list),
      );
      if (from?.account_id !== to?.account_id) {
        throw new BiteError('move_refused', 'The operation could not be completed. (com.apple.reminderkit -3002)');
      }
      const next = withFields(before, fields);
      const following = next.completed && next.rules && (await import('./repeat.ts')).following(next);
      if (!following) return put(next);
      put({ ...next, id: newId(), rules: undefined });
      return put(following);
    }),
    handle(deleteReminder, ({ id }) => {
      reminders.delete(existing(id).id);
      return {};
    }),
    handle(createList, ({ title, account_id }) => {
      const sibling = lists.all().find((list) => list.account_id === account_id);
      if (!sibling) throw notFound('account');
      const list = { ...sibling, id: newId(), title, writable: true };
      lists.put(list.id, list);
      return { list };
    }),
    handle(deleteList, ({ id }) => {
      if (!lists.delete(id)) throw notFound('list');
      for (const reminder of reminders.all()) if (reminder.calendar_id === id) reminders.delete(reminder.id);
      return {};
    }),
  ];
}
