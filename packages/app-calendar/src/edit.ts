// From a call's parameters to the fields that EventKit is given. Loads Temporal.
import { invalid, present } from '@bite/kit/edits';
import type { NativeRule } from '@bite/kit/eventkit';
import { checkStart, followStart, restOf, toRule } from '@bite/kit/eventkit/rule';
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
  const changesDay = !start
    .toPlainDate()
    .equals(inZone(anchor.occurrence ?? anchor.start, anchor.time_zone).toPlainDate());
  const followed = current && moved && changesDay ? followStart(current, start) : current;
  const rule = recurrence ? toRule(recurrence, start, followed) : followed;
  if (!rule) return undefined;
  const newPattern = !current || recurrence?.freq || recurrence?.rrule;
  if (newPattern || (moved && changesDay)) checkStart(rule, start, 'The first occurrence');
  else if (rule.until !== undefined && rule.until < start.epochMilliseconds) {
    throw invalid('The recurrence ends before the first occurrence.');
  }
  return rule === current ? undefined : [rule, ...(newPattern ? [] : others)];
}

/** `input` speaks of `event`, the occurrence that the call named, even where the whole series moves. */
export function toEdit(input: EventInput, clear: readonly string[], event: NativeEvent, scope: Reach): Edit {
  const floating = clear.includes('time_zone');
  const moves = floating || WHEN_PARAMETERS.some((name) => input[name] !== undefined);
  // EventKit would give the rest of the series this occurrence's own time and texts.
  if (event.detached && (scope.span === 'future' || (scope.span === 'all' && moves))) {
    throw invalid(
      'That occurrence was changed by itself, so it cannot stand for its series.',
      'Name an occurrence that is not detached, and change this one with span "this".',
    );
  }
  const when = moves ? toWhen(input, floating, event) : undefined;
  const wholeSeries = scope.span === 'all' && repeats(event);
  const moved = when && wholeSeries ? shiftFirst(scope.anchor, event.occurrence ?? 0, when) : when;
  const rules = rulesIn(scope);
  const fields = present({
    ...detailFields(input, clear, scope.anchor),
    ...moved,
    rules: clear.includes('recurrence') ? [] : nextRules(input, scope.anchor, moved, rules),
  });
  return { fields, when, rules };
}
