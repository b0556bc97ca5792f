import * as z from 'zod';

const made = new WeakMap<z.ZodType, z.ZodType>();

/** The same schema as one generated function, which checks a long list faster. */
export function compiled<Schema extends z.ZodType>(schema: Schema): Schema {
  const known = made.get(schema) ?? z.compile(schema);
  made.set(schema, known);
  return known as Schema;
}
