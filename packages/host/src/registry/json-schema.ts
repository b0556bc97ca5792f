import * as z from 'zod';
import type { Tool } from '../api/tool.ts';
import { fullInputOf, isUnadvertised } from '../pipeline/controls.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;
export type ObjectSchema = JsonSchema & { type: 'object'; properties: Record<string, JsonSchema> };

/** Keeps a schema to what every known MCP client accepts, and drops what only costs tokens. */
function simplify({ jsonSchema: schema }: { jsonSchema: JsonSchema }): void {
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (Array.isArray(schema.type)) delete schema.type;
  for (const keyword of ['additionalProperties', 'propertyNames', 'anyOf', 'oneOf', 'allOf', 'minLength', 'maxLength'])
    delete schema[keyword];
}

export function jsonSchemaOf(schema: z.ZodObject, io: 'input' | 'output'): ObjectSchema {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, { io, override: simplify, unrepresentable: 'any' });
  return json as ObjectSchema;
}

export function inputSchemaOf(tool: Tool): ObjectSchema {
  const schema = jsonSchemaOf(fullInputOf(tool), 'input');
  const advertised = Object.entries(schema.properties).filter(
    ([name, property]) => !(property as JsonSchema).deprecated && !isUnadvertised(tool, name),
  );
  return { ...schema, properties: Object.fromEntries(advertised) };
}

export function outputSchemaOf(tool: Tool): ObjectSchema {
  const schema = jsonSchemaOf(tool.output, 'output');
  if (tool.effect === 'read') return schema;
  // A write may answer with a preview instead.
  const { required: _required, ...optional } = schema;
  return { ...optional, properties: { ...schema.properties, confirm_required: { type: 'boolean' } } };
}
