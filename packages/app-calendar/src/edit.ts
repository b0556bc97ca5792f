// From a call's parameters to the fields that EventKit is given. Loads Temporal.
import { invalid, present } from '@bite/kit/edits';
import type { NativeRule } from '@bite/kit/eventkit';
import { checkStart, followStart, keepsPattern, restOf, toRule } from '@bite/kit/eventkit/rule';
import { slotsOf } from '@bite/kit/eventkit/slots';
import { inZone } from '@bite/kit/zones';
import { detailFields } from './details.ts';
import { type EventInput, whenOf } from './fields.ts';
import type { EventFields, NativeEvent } from './methods.ts';
import { type Reach, repeats } from './scope.ts';
import { shiftFirst, startIn, toWhen, type When } from './when.ts';

export interface Edit {
  /** For the scope's anchor. */
  fields: EventFields;
  /** Where the named occurrence goes, if it moves. */
  when?: When;
  /** The rules that the occurrences in the scope follow now. */
  rules: NativeRule[];
}

const WHEN_PARAMETERS = ['start', 'end', 'duration_minutes', 'all_day', 'time_zone'] as const;

export function toNewEvent(input: EventInput): EventFields {
  const when = toWhen(input, false);
  const rule = input.recurrence && toRule(input.recurrence, startIn(when));
  if (rule) checkStart(rule, startIn(when), 'start');
  // As in Calendar, an all-day event leaves its day free unless it says otherwise.
  return { availability: when.days ? 'free' : 'busy', ...detailFields(input), ...when, rules: rule && [rule] };
}

function rulesIn({ span, anchor, first }: Reach): NativeRule[] {
  if (span === 'this') return [];
  const start = inZone(first.occurrence ?? first.start, first.time_zone);
  return (first.rules ?? []).map((rule) => (span === 'all' ? rule : restOf(rule, start, anchor.occurrence ?? 0)));
}

function nextRules(
  input: EventInput,
  anchor: NativeEvent,
  moved: When | undefined,
  rules: NativeRule[],
): NativeRule[] | undefined {
  const { recurrence } = input;
  const [current, ...others] = rules;
  if (!recurrence && !(moved && current)) return undefined;
  const start = startIn(moved ?? whenOf(anchor));
  const was = inZone(anchor.occurrence ?? anchor.start, anchor.time_zone);
  const changesDay = !start.toPlainDate().equals(was.toPlainDate());
  const newPattern = !current || (recurrence !== undefined && !keepsPattern(recurrence, current));
  // The other days would stay where they are, and one occurrence would be lost.
  if (!newPattern && moved && start.dayOfWeek !== was.dayOfWeek && (current.weekdays?.length ?? 0) > 1) {
    throw invalid(
      'The series is on several days of the week, so it cannot follow one occurrence to another day.',
      'Give recurrence.rrule with its new days, or move this one with span "this".',
    );
  }
  const followed = current && moved && changesDay ? followStart(current, start) : current;
  const rule = recurrence ? toRule(recurrence, start, followed) : followed;
  if (!rule) return undefined;
  if (newPattern || (moved && changesDay)) checkStart(rule, start, 'The first occurrence');
  else if (rule.until !== undefined && rule.until < start.epochMilliseconds) {
    throw invalid('The recurrence ends before the first occurrence.');
  }
  return rule === current ? undefined : [rule, ...(newPattern ? [] : others)];
}

/** For `future`: a new last day must not take occurrences from before the named one. */
export function checkPastStays({ fields, rules: [rule] }: Edit, event: NativeEvent, first: NativeEvent): void {
  const until = fields.rules?.[0]?.until;
  const slot = event.occurrence ?? event.start;
  if (!rule || until === undefined || until >= slot) return;
  if (slotsOf(rule, startIn(whenOf(first)), until + 1, slot - 1).length === 0) return;
  throw invalid('until would also remove occurrences before this one.', 'Give span "all" if that is meant.');
}

/** `input` speaks of `event`, the occurrence that the call named, even where the whole series moves. */
export function toEdit(input: EventInput, clear: readonly string[], event: NativeEvent, scope: Reach): Edit {
  const floating = clear.includes('time_zone');
  const wholeSeries = scope.span === 'all' && repeats(event);
  // Of a series that no longer repeats, the named occurrence is the one that is left.
  const collapses = wholeSeries && clear.includes('recurrence');
  const moves = floating || collapses || WHEN_PARAMETERS.some((name) => input[name] !== undefined);
  // EventKit would give the rest of the series this occurrence's own time and texts.
  if (event.detached && (scope.span === 'future' || (scope.span === 'all' && moves))) {
    throw invalid(
      'That occurrence was changed by itself, so it cannot stand for its series.',
      'Name an occurrence that is not detached, and change this one with span "this".',
    );
  }
  const when = moves ? toWhen(input, floating, event) : undefined;
  const moved = when && wholeSeries && !collapses ? shiftFirst(scope.anchor, event.occurrence ?? 0, when) : when;
  const rules = rulesIn(scope);
  const fields = present({
    ...detailFields(input, clear, scope.anchor),
    ...moved,
    rules: clear.includes('recurrence') ? [] : nextRules(input, scope.anchor, moved, rules),
  });
  return { fields, when, rules };
}
