import { type Fields, z } from '@bite/host';
import { formatTime } from '@bite/kit/dates';
import type { Entry, Shown } from './note.ts';

export const noteSummary = z.object({
  id: z.string(),
  title: z.string(),
  updated: z.string(),
  created: z.string().optional(),
  folder: z.string(),
  /** Only for a nested folder. */
  folder_path: z.string().optional(),
  account: z.string(),
  locked: z.literal(true).optional(),
  /** It is in Recently Deleted. */
  deleted: z.literal(true).optional(),
});

export type NoteSummary = z.infer<typeof noteSummary>;

export const fullNote = noteSummary.extend({
  tags: z.array(z.string()).optional(),
  attachments: z
    .array(
      z.object({
        name: z.string(),
        type: z.string().optional(),
        path: z.string().optional(),
        url: z.string().optional(),
      }),
    )
    .optional(),
  /** What this reading cannot show. */
  lossy: z.string().optional(),
  body: z.string().optional(),
  markdown: z.string().optional(),
});

export type FullNote = z.infer<typeof fullNote>;

export const folderRow = z.object({
  id: z.string(),
  name: z.string(),
  path: z.string().optional(),
  account: z.string(),
  count: z.number(),
  deleted: z.literal(true).optional(),
});

export type FolderRow = z.infer<typeof folderRow>;

export const contentInput = {
  title: z.string().trim().min(1).max(1000).optional(),
  body: z.string().optional().describe('Markdown'),
  html: z.boolean().optional().describe('body is HTML'),
  folder: z.string().trim().min(1).optional(),
  create_folder: z.boolean().optional(),
};

export const writeResult = z.object({ note: noteSummary.optional(), warnings: z.array(z.string()).optional() });

export type WriteResult = z.infer<typeof writeResult> & Fields;

export const summarize = (entry: Omit<Entry, 'stamp'>, folder: Shown): NoteSummary => ({
  id: entry.id,
  title: entry.title,
  updated: formatTime(entry.updated),
  created: entry.created === undefined ? undefined : formatTime(entry.created),
  folder: folder.name,
  folder_path: folder.path === folder.name ? undefined : folder.path,
  account: folder.account.name,
  locked: entry.locked || undefined,
  deleted: folder.trash || undefined,
});

export const unlessEmpty = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);
