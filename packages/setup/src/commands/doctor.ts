import { defineCommand, z } from '@bite/host';

export const doctorCommand = defineCommand({
  description: 'Check the helper, permissions, scripts, index and clients, and say how to fix each problem.',
  input: z.object({
    fix: z.boolean().default(false).describe('Mend what bite can, and open System Settings for the rest.'),
    probe: z.boolean().default(false).describe('Let macOS ask for each permission that is undecided.'),
  }),
  cli: { verb: 'doctor', examples: ['', '--probe', '--fix', '--json'] },
  run: async (...given) => (await import('../doctor/visit.ts')).visit(...given),
});
