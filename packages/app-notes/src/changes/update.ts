import { BiteError, type Done, type Plan, type ReadContext, type Reversal, type WriteContext } from '@bite/host';
import type { Document } from '../document/model.ts';
import { documentOf } from '../find-note.ts';
import { type Destination, methods } from '../methods.ts';
import { summarize, unlessEmpty, type WriteResult } from '../shapes.ts';
import { edited, parseBody } from './compose.ts';
import type { Content } from './create.ts';
import { existing, findTarget } from './destination.ts';
import { contentOf, findLive, findUnchanged, type Live, publish, readBack } from './live.ts';
import { lostContent, lostStyles, UNPROVEN, warningsFor } from './losses.ts';
import { excerpt } from './excerpt.ts';
import { type Shown, shown } from '../note.ts';
import { bodyFor } from './writable.ts';

/** A move, a new body, or both. */
export interface Change {
  id: string;
  version: string;
  /** Where the note will be. */
  folder: Shown;
  into?: Destination | undefined;
  html?: string | undefined;
}

export interface Update extends Change {
  warnings: string[];
  before: { folder: string; html?: string | undefined; losses: string[] };
}

type Input = Content & { id: string; append?: boolean | undefined };

function checkInput({ title, body, append, folder }: Input): void {
  if (append && body === undefined) throw new BiteError('invalid_params', 'append needs a body to add.');
  if ([title, body, folder].every((value) => value === undefined)) {
    throw new BiteError('invalid_params', 'Nothing to change: give a title, a body or a folder.');
  }
}

function checkEditable({ entry, folder }: Live): void {
  if (entry.locked) {
    throw new BiteError('locked', 'A locked note can be moved, but not edited.', { fix: 'Remove its lock in Notes.' });
  }
  if (folder.trash) {
    throw new BiteError('invalid_params', `A note in ${folder.name} cannot be edited.`, {
      fix: 'Move it to another folder first.',
    });
  }
}

/** What would go if this body were set again as it is. `styles` counts its formatting too. */
function lossesOf(note: Live, document: Document, styles: boolean): string[] {
  const known = [...lostContent(document, note.now.attachments), ...(styles ? lostStyles(document) : [])];
  return note.proven ? known : [...known, UNPROVEN];
}

export async function planUpdate(input: Input, context: ReadContext): Promise<Plan<Update, WriteResult>> {
  checkInput(input);
  const body = input.body === undefined ? undefined : parseBody(input.body, input.html);
  const note = await findLive(input.id, context, { body: body !== undefined || input.title !== undefined });
  const { notebook, entry, folder: from } = note;
  const title = input.title === entry.title ? undefined : input.title;
  const adds = input.append === true;
  const rewrites = title !== undefined || (body !== undefined && !(adds && body.length === 0));
  if (rewrites) checkEditable(note);

  // Within its account a note keeps its id and all that it holds.
  const wanted = { account: from.account, create: input.create_folder };
  const target =
    input.folder === undefined ? undefined : await findTarget(notebook, { ...wanted, name: input.folder }, context);
  const moved = target?.folder === from ? undefined : target;
  const folder = moved?.folder ?? from;

  const document = rewrites ? await documentOf(note) : undefined;
  const losses = document ? lossesOf(note, document, body === undefined || adds) : [];
  const warnings = warningsFor(body ?? []);
  const text = body && excerpt(body);
  return {
    data: {
      id: entry.id,
      version: note.now.version,
      folder: shown(folder),
      into: moved?.into,
      html: document && bodyFor(edited(document, entry.title, { title, body, append: adds })),
      warnings,
      before: {
        folder: from.id,
        html: document && bodyFor(document),
        losses: document ? lossesOf(note, document, true) : [],
      },
    },
    summary: rewrites || !moved ? `Edit the note "${entry.title}"` : `Move the note "${entry.title}" to ${folder.path}`,
    preview: {
      would_update: summarize(entry, from),
      changes: { title, folder: moved?.folder.path, [adds ? 'append' : 'body']: text },
      would_lose: unlessEmpty(losses),
      ...(losses.length > 0 && { advice: 'Notes can only replace a whole body. To lose nothing, use notes_create.' }),
      warnings: unlessEmpty(warnings),
    },
    places: [from, folder],
    needsConfirm: losses.length > 0,
  };
}

export async function applyChange(
  { id, version, folder, into, html }: Change,
  context: WriteContext,
): Promise<WriteResult> {
  const note = readBack((await context.call(methods.change, { id, version, into, html })).note);
  context.keep(contentOf(note));
  await publish(id, note, { account: folder.account.id, trash: folder.trash }, context);
  return { note: summarize(note, folder) };
}

export async function commitUpdate(update: Update, context: WriteContext): Promise<WriteResult> {
  return { ...(await applyChange(update, context)), warnings: unlessEmpty(update.warnings) };
}

/** The change that puts a note back in a folder, and gives it a body again if `html` is there. */
export function changeBack({ notebook, now }: Live, before: { folder: string; html?: string | undefined }): Change {
  const folder = notebook.folders.get(before.folder);
  if (!folder) throw new BiteError('conflict', 'The folder that the note was in is gone.');
  return { id: now.id, version: now.version, folder: shown(folder), into: existing(folder).into, html: before.html };
}

export const foldersLeft = (into: Destination | undefined): string[] =>
  into?.make.length ? [`The new folder ${into.make.join('/')} stays.`] : [];

export async function planUndoUpdate(
  { data, kept }: Done<Update, unknown>,
  context: ReadContext,
): Promise<Reversal<Change>> {
  const { before, into } = data;
  const note = await findUnchanged(data.id, kept, context, { body: before.html !== undefined });
  return {
    data: changeBack(note, before),
    summary: `Put the note "${note.entry.title}" back as it was`,
    losses: [...before.losses, ...foldersLeft(into)],
  };
}
