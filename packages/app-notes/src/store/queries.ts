import { OBJECTS, type Schema } from './schema.ts';

export const TRASH_FOLDER = 1;
const SMART_FOLDER = 3;
/** What Notes read in a picture, in handwriting, on a web page or heard in a recording. A scan has it on each page. */
const RECOGNISED = ['ZOCRSUMMARY', 'ZHANDWRITINGSUMMARY', 'ZSUMMARY', 'ZADDITIONALINDEXABLETEXT'];

export interface AccountRow {
  key: number;
  name: string;
}

export interface FolderRow extends AccountRow {
  account: number;
  parent: number | null;
  type: number | null;
}

export interface NoteRow {
  key: number;
  title: string;
  folder: number;
  created: number | null;
  updated: number | null;
  locked: number | null;
  stamp: string;
}

export interface AttachmentRow {
  type: string | null;
  text: string | null;
  title: string | null;
  url: string | null;
  summary: string;
  identifier: string;
  imageGeneration: string | null;
  pdfGeneration: string | null;
  data: Uint8Array | null;
  account: string | null;
  media: string | null;
  generation: string | null;
  file: string | null;
}

export type Query =
  'accounts' | 'folders' | 'stamps' | 'notes' | 'note' | 'counts' | 'body' | 'attachment' | 'attachmentEdits';

export function queriesFor(schema: Schema): Record<Query, string> {
  const value = schema.value.bind(schema);
  // A note without a title was never written in.
  const isNote = `${schema.live('ICNote')} AND ${value('ZTITLE')} IS NOT NULL`;
  const from = `FROM ${OBJECTS} o LEFT JOIN ZICNOTEDATA body ON body.ZNOTE = o.Z_PK WHERE ${isNote}`;
  // Core Data counts the saves of each row.
  const stamp = "printf('%d.%d', o.Z_OPT, body.Z_OPT)";
  const notes = `
    SELECT o.Z_PK AS key, ${value('ZTITLE')} AS title, ${value('ZFOLDER')} AS folder,
      ${schema.time('ZCREATIONDATE')} AS created, ${schema.time('ZMODIFICATIONDATE')} AS updated,
      ${value('ZISPASSWORDPROTECTED')} AS locked, ${stamp} AS stamp
    ${from}`;
  const wordsIn = (table: string): string =>
    `nullif(concat_ws(' ', ${RECOGNISED.map((name) => `nullif(${value(name, table)}, '')`).join(', ')}), '')`;
  return {
    // As one value, which is several times quicker to fetch than a row for each note.
    stamps: `SELECT json_group_array(json_array(o.Z_PK, ${stamp})) ${from}`,
    notes: `${notes} AND o.Z_PK IN (SELECT value FROM json_each(?))`,
    note: `${notes} AND o.Z_PK = ?`,
    counts: `SELECT ${value('ZFOLDER')} AS folder, count(*) AS count FROM ${OBJECTS} o WHERE ${isNote} GROUP BY 1`,
    body: 'SELECT ZDATA FROM ZICNOTEDATA WHERE ZNOTE = ?',
    accounts: `
      SELECT o.Z_PK AS key, coalesce(${value('ZNAME')}, '') AS name FROM ${OBJECTS} o
      WHERE ${schema.live('ICAccount')}`,
    // A smart folder is a saved search: no note is in it.
    folders: `
      SELECT o.Z_PK AS key, ${value('ZTITLE')} AS name, ${value('ZPARENT')} AS parent, ${value('ZFOLDERTYPE')} AS type,
        coalesce(${value('ZOWNER')}, ${value('ZACCOUNT')}) AS account
      FROM ${OBJECTS} o
      WHERE ${schema.live('ICFolder')} AND ${value('ZTITLE')} IS NOT NULL
        AND coalesce(${value('ZFOLDERTYPE')}, 0) != ${SMART_FOLDER}`,
    attachment: `
      SELECT ${value('ZTYPEUTI')} AS type, ${value('ZALTTEXT')} AS text,
        coalesce(${value('ZUSERTITLE')}, ${value('ZTITLE')}) AS title,
        coalesce(${value('ZURLSTRING')}, ${value('ZTOKENCONTENTIDENTIFIER')}) AS url,
        concat_ws(' ', ${wordsIn('o')}, (
          SELECT group_concat(${wordsIn('page')}, ' ') FROM ${OBJECTS} page
          WHERE ${schema.refersTo('ZPARENTATTACHMENT', 'page', 'o.Z_PK')} AND NOT ifnull(${value('ZMARKEDFORDELETION', 'page')}, 0)
        )) AS summary,
        o.ZIDENTIFIER AS identifier, ${value('ZFALLBACKIMAGEGENERATION')} AS imageGeneration,
        ${value('ZFALLBACKPDFGENERATION')} AS pdfGeneration,
        ${value('ZMERGEABLEDATA')} AS data, account.ZIDENTIFIER AS account, media.ZIDENTIFIER AS media,
        ${value('ZGENERATION', 'media')} AS generation, ${value('ZFILENAME', 'media')} AS file
      FROM ${OBJECTS} o
      LEFT JOIN ${OBJECTS} media ON media.Z_PK = ${value('ZMEDIA')}
      LEFT JOIN ${OBJECTS} account ON account.Z_PK = ${value('ZACCOUNT')}
      WHERE o.ZIDENTIFIER = ?`,
    // A table's cells and a scan's text can change, or arrive by sync, while the note's own row stays.
    attachmentEdits: `
      SELECT ${value('ZNOTE')} AS note, total(o.Z_OPT) AS edits FROM ${OBJECTS} o
      WHERE ${schema.live('ICAttachment', 'ICInlineAttachment')} GROUP BY 1`,
  };
}
