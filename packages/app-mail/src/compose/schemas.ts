// What the tools that write mail have in common. It loads at every start, so the work is elsewhere.
import { z } from '@bite/host';
import { forceLiveInput } from '../inputs.ts';

const MOST_RECIPIENTS = 500;
const MOST_FILES = 30;

export const addresses = z.array(z.string().max(10_000)).max(MOST_RECIPIENTS);

export const subjectInput = z.string().max(1000);

export const copiesInput = { cc: addresses.optional(), bcc: addresses.optional() };

export const contentInput = {
  body: z.string().max(1_000_000).optional().describe('Markdown'),
  html: z.boolean().optional().describe('body is HTML'),
  attachments: z.array(z.string()).max(MOST_FILES).optional().describe('File paths'),
  account: z.string().optional(),
  ...forceLiveInput,
};

export const composedOutput = {
  from: z.string(),
  account: z.string(),
  to: z.array(z.string()),
  cc: z.array(z.string()).optional(),
  bcc: z.array(z.string()).optional(),
  subject: z.string(),
  attachments: z.array(z.string()).optional(),
  note: z.string().optional(),
};

export const sentOutput = z.object({ sent: z.literal(true), ...composedOutput });
