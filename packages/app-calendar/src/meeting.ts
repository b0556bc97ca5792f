import type { Outgoing } from '@bite/host';
import { toRrule } from '@bite/kit/eventkit/recurrence';
import { addressOf, describeWhen } from './event.ts';
import { withFields } from './fields.ts';
import type { EventFields, NativeEvent } from './methods.ts';
import { describeScope, type Scope } from './scope.ts';

/** Nobody else hears of a change to these. */
const PRIVATE_FIELDS = ['alarms', 'availability'];

/** The organizer's changes go to the guests, and a guest's to the organizer. */
function audience({ organizer, attendees = [] }: NativeEvent): string[] {
  const people = organizer && !organizer.me ? [organizer] : attendees.filter(({ me }) => !me);
  return people.map((person) => addressOf(person) ?? person.name ?? person.url);
}

function notice(scope: Scope, lines: readonly string[]): Outgoing | undefined {
  const recipients = audience(scope.anchor);
  return recipients.length > 0 ? { recipients, subject: scope.anchor.title, text: lines.join('\n') } : undefined;
}

/** What the calendar server would tell other people of this change, if anything. */
export function changeNotice(scope: Scope, fields: EventFields): Outgoing | undefined {
  if (Object.keys(fields).every((name) => PRIVATE_FIELDS.includes(name))) return undefined;
  const { start, end } = describeWhen(withFields(scope.anchor, fields));
  const { title, location, url, notes, rules } = fields;
  const changed = { title, location, url, notes, recurrence: rules?.map(toRrule).join(' ') };
  return notice(scope, [
    `A change to ${describeScope(scope)}, from ${start} to ${end}.`,
    ...Object.entries(changed).flatMap(([name, text]) => (text === undefined ? [] : [`${name}: ${text || '(none)'}`])),
  ]);
}

export function removalNotice(scope: Scope): Outgoing | undefined {
  const { organizer } = scope.anchor;
  const verb = organizer && !organizer.me ? 'You decline' : 'You cancel';
  return notice(scope, [`${verb} ${describeScope(scope)}, from ${describeWhen(scope.anchor).start}.`]);
}
