import * as z from 'zod';
import { BiteError } from '../api/errors.ts';
import type { Fields, Tool } from '../api/tool.ts';
import { compiled } from '../registry/compiled.ts';

/** Holds a tool to its output schema, which also drops any field that it did not declare. */
export function parseOutput(tool: Tool, result: unknown): Fields {
  const parsed = compiled(tool.output).safeParse(result);
  if (parsed.success) return parsed.data;
  throw new BiteError(
    'internal',
    `${tool.name} gave a result that does not fit its schema: ${z.prettifyError(parsed.error)}`,
    {
      outcomeUnknown: tool.effect !== 'read',
    },
  );
}
