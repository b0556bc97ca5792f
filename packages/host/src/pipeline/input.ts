import * as z from 'zod';
import { isDateInput } from '../api/date-input.ts';
import { BiteError } from '../api/errors.ts';
import type { Fields } from '../api/tool.ts';

type Schema = z.core.$ZodTypes;
type Path = readonly PropertyKey[];

/** How one face spells its input. */
export interface Dialect {
  /** How a message names a parameter. */
  label?: (name: string) => string;
  /** Turns other forms of a date into ISO 8601. */
  readDate?: (text: string) => string;
}

interface Options extends Dialect {
  /** In an update, null could mean "clear" as well as "leave", so it is not guessed. */
  refuseNull?: boolean;
}

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const nameOf = ([first = '', ...rest]: Path, { label = (name) => name }: Options): string =>
  z.core.toDotPath(['_', ...rest]).replace('_', () => label(String(first)));

/** Some clients send a list or an object as JSON in a string. */
function unquoted(value: unknown, opening: '[' | '{'): unknown {
  if (typeof value !== 'string' || !value.trimStart().startsWith(opening)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function convertFields(
  { shape, catchall }: z.core.$ZodObjectDef,
  fields: Fields,
  path: Path,
  options: Options,
): Fields {
  const converted: [string, unknown][] = [];
  for (const [name, value] of Object.entries(fields)) {
    const schema = Object.hasOwn(shape, name) ? shape[name] : catchall;
    if (!schema || schema._zod.def.type === 'never') {
      const valid = Object.keys(shape).map((key) => (path.length === 0 ? nameOf([key], options) : key));
      const hint = valid.length > 0 ? `The valid ones are ${valid.join(', ')}.` : 'It takes none.';
      throw new BiteError('invalid_params', `Unknown parameter "${nameOf([...path, name], options)}". ${hint}`);
    }
    if (value === null && options.refuseNull) {
      throw new BiteError(
        'invalid_params',
        `${nameOf([...path, name], options)} is null, which could mean keep or clear.`,
        {
          fix: `Leave it out to keep it${'clear' in shape ? ', or name it in "clear"' : ''}.`,
        },
      );
    }
    if (value !== null && value !== undefined) converted.push([name, convert(schema, value, [...path, name], options)]);
  }
  return Object.fromEntries(converted);
}

/** Converts what can mean only one thing. The rest stays as it is, for the schema to refuse. */
function convert(schema: z.core.$ZodType, value: unknown, path: Path, options: Options): unknown {
  const { def } = (schema as Schema)._zod;
  if ('innerType' in def) return convert(def.innerType, value, path, options);
  const word = typeof value === 'string' ? (): string => value.trim().toLowerCase() : undefined;
  switch (def.type) {
    case 'pipe':
      return convert(def.in, value, path, options);
    case 'boolean':
      return word && /^(true|false)$/.test(word()) ? word() === 'true' : value;
    case 'number':
      return word && /^[+-]?\d+(\.\d+)?$/.test(word()) ? Number(value) : value;
    case 'enum':
      return Object.values(def.entries).find((choice) => String(choice).toLowerCase() === word?.()) ?? value;
    case 'string':
      if (typeof value === 'string') return options.readDate && isDateInput(schema) ? options.readDate(value) : value;
      // A fraction or a huge number may not be what was typed, and Mail would round it to another id.
      return Number.isSafeInteger(value) ? String(value) : value;
    case 'array':
      return [unquoted(value, '[')].flat().map((item, at) => convert(def.element, item, [...path, at], options));
    case 'object': {
      const fields = unquoted(value, '{');
      return isFields(fields) ? convertFields(def, fields, path, options) : value;
    }
    default:
      return value;
  }
}

const MOST_ISSUES = 5;

/** Validates a call's arguments. Nothing is ever dropped or replaced by a default in silence. */
export function parseInput(schema: z.ZodObject, given: Fields, options: Options = {}): Fields {
  const converted = convertFields(schema.def, given, [], options);
  const { data, error } = schema.safeParse(converted, { reportInput: true });
  if (data) return data;
  const problems = (error?.issues ?? []).slice(0, MOST_ISSUES).map(({ path, input, message }) => {
    if (path.length === 0) return message;
    return input === undefined ? `${nameOf(path, options)} is required` : `${nameOf(path, options)}: ${message}`;
  });
  throw new BiteError('invalid_params', `${problems.join('; ').replace(/\.$/, '')}.`);
}
