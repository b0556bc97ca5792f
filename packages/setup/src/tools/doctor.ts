import { readTool, z } from '@bite/host';

export const report = z.object({
  os: z.string(),
  mode: z.string(),
  toolchain: z.string().optional(),
  helper: z
    .object({
      ok: z.boolean(),
      path: z.string().optional(),
      version: z.string().optional(),
      capabilities: z.array(z.string()).optional(),
      error: z.string().optional(),
    })
    .optional(),
  apps: z.array(z.object({ app: z.string(), state: z.string(), ok: z.boolean(), note: z.string().optional() })),
  storage: z.object({
    data_dir: z.string(),
    total_bytes: z.int(),
    index_bytes: z.int().optional(),
    bin_bytes: z.int(),
  }),
  clients: z.array(z.object({ key: z.string(), display: z.string(), detected: z.boolean(), installed: z.boolean() })),
  checks: z.array(
    z.object({
      name: z.string(),
      state: z.enum(['ok', 'note', 'problem']),
      detail: z.string(),
      fix: z.string().optional(),
    }),
  ),
  problems: z.int(),
});

export const doctor = readTool({
  name: 'doctor',
  description: 'Why bite fails: checks permissions, helper and index, with a fix for each problem.',
  input: z.object({}),
  output: report,
  cli: { verb: 'doctor report', examples: [''], columns: ['name', 'state', 'detail'] },
  run: async (_, context) => (await (await import('../doctor/examine.ts')).examine(context, false)).report,
});
