import * as z from 'zod';
import type { Tool } from '../api/tool.ts';

const ALL = {
  confirm: z.boolean().optional(),
  dry_run: z.boolean().optional(),
  idempotency_key: z.string().min(1).max(256).optional(),
  wait: z.boolean().optional(),
};

/** The parameters that the host adds to a tool, and that its plugin never sees. */
export type Controls = z.output<z.ZodObject<typeof ALL>>;
export const CONTROL_NAMES = Object.keys(ALL) as (keyof Controls)[];

function controlsOf(tool: Tool): (keyof Controls)[] {
  if (tool.effect === 'read') return [];
  const { effect } = tool;
  const applies: Record<keyof Controls, boolean> = {
    // A plan of any write may add the need to confirm.
    confirm: true,
    dry_run: true,
    idempotency_key: effect === 'create' || effect === 'send',
    wait: tool.afterWait !== undefined,
  };
  return CONTROL_NAMES.filter((name) => applies[name]);
}

/** Accepted, but of too little use to that effect to spend a model's tokens on. */
export function isUnadvertised(tool: Tool, name: string): boolean {
  if (name === 'confirm') return tool.effect !== 'destroy' && tool.effect !== 'update';
  return name === 'dry_run' && (tool.effect === 'destroy' || tool.effect === 'mark');
}

const fullInputs = new WeakMap<Tool, z.ZodObject>();

/** The tool's input with the host's parameters. */
export function fullInputOf(tool: Tool): z.ZodObject {
  if (tool.effect === 'read') return tool.input;
  let input = fullInputs.get(tool);
  if (!input) {
    input = tool.input.safeExtend(Object.fromEntries(controlsOf(tool).map((name) => [name, ALL[name]])));
    fullInputs.set(tool, input);
  }
  return input;
}
