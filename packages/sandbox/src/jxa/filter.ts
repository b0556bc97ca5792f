import { isDate } from 'node:util/types';
import { type AnyItem, appleEventError, type Property } from './model.ts';

type Test = (item: unknown) => boolean;
type Comparable = string | number;

const OPERATORS = new Map<string, (actual: Comparable, wanted: Comparable) => boolean>([
  ['_equals', (actual, wanted) => actual === wanted],
  ['_greaterThan', (actual, wanted) => actual > wanted],
  ['_greaterThanEquals', (actual, wanted) => actual >= wanted],
  ['_lessThan', (actual, wanted) => actual < wanted],
  ['_lessThanEquals', (actual, wanted) => actual <= wanted],
  ['_contains', (actual, wanted) => String(actual).includes(String(wanted))],
  ['_beginsWith', (actual, wanted) => String(actual).startsWith(String(wanted))],
  ['_endsWith', (actual, wanted) => String(actual).endsWith(String(wanted))],
]);

/** Case does not count, but Unicode form does. Dates have whole seconds. */
function comparable(value: unknown): Comparable {
  if (isDate(value)) return Math.floor(value.getTime() / 1000);
  return typeof value === 'string' ? value.toLowerCase() : Number(value);
}

function compare(name: string, property: Property<AnyItem> | undefined, condition: unknown): Test {
  if (!property?.get) throw new Error(`whose: "${name}" is not a declared property.`);
  if (property.enumeration) throw appleEventError(-1700, "Can't convert types.");
  const conditions = typeof condition === 'object' && !isDate(condition) ? condition : { _equals: condition };
  const [first, ...others] = Object.entries(conditions ?? {});
  const holds = first && OPERATORS.get(first[0]);
  if (!holds || others.length > 0) throw new Error(`whose: "${name}" needs exactly one known operator.`);
  const wanted = comparable(first[1]);
  return (item) => {
    const actual = property.get?.(item);
    return actual != null && holds(comparable(actual), wanted);
  };
}

/** The test that the argument of `whose` stands for. */
export function compileFilter(filter: unknown, property: (name: string) => Property<AnyItem> | undefined): Test {
  const tests = Object.entries(filter as object).map(([name, condition]: [string, unknown]): Test => {
    if (!['_and', '_or', '_not'].includes(name)) return compare(name, property(name), condition);
    const parts = (condition as unknown[]).map((part) => compileFilter(part, property));
    if (name === '_and') return (item) => parts.every((test) => test(item));
    return (item) => parts.some((test) => test(item)) === (name === '_or');
  });
  return (item) => tests.every((test) => test(item));
}
