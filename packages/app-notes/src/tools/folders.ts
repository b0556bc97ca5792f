import { readTool, z } from '@bite/host';
import { folderRow } from '../shapes.ts';

export const folders = readTool({
  name: 'notes_folders',
  description: 'List Notes folders with their note counts.',
  input: z.object({ account: z.string().optional(), include_deleted: z.boolean().optional() }),
  output: z.object({ folders: z.array(folderRow), incomplete: z.string().optional() }),
  cli: { examples: ['', '--account iCloud'], columns: ['name', 'path', 'account', 'count'] },
  run: async (input, context) => (await import('../list-folders.ts')).listFolders(input, context),
});
