import type { Plan, ReadContext, WriteContext } from '@bite/host';
import { type Destination, methods } from '../methods.ts';
import { findAccount, openNotebookFor, type Where } from '../places.ts';
import { summarize, unlessEmpty, type WriteResult } from '../shapes.ts';
import { impliedTitle, parseBody, withTitle } from './compose.ts';
import { defaultFolder, existing, findTarget } from './destination.ts';
import { contentOf, publish, readBack } from './live.ts';
import { warningsFor } from './losses.ts';
import { excerpt } from './excerpt.ts';
import { type Shown, shown } from '../note.ts';
import { bodyFor } from './writable.ts';

export interface Content {
  title?: string | undefined;
  body?: string | undefined;
  html?: boolean | undefined;
  folder?: string | undefined;
  create_folder?: boolean | undefined;
}

export interface Creation {
  into: Destination;
  folder: Shown;
  html: string;
  warnings: string[];
}

export async function planCreate(input: Content & Where, context: ReadContext): Promise<Plan<Creation, WriteResult>> {
  const body = parseBody(input.body ?? '', input.html);
  const title = input.title ?? impliedTitle(body);
  const document = withTitle(title, body);
  const notebook = await openNotebookFor(context, input);
  if (notebook.problem) throw notebook.problem;
  const account = input.account === undefined ? undefined : findAccount(notebook, input.account);
  const { folder, into } =
    input.folder === undefined
      ? existing(await defaultFolder(notebook, account, context))
      : await findTarget(notebook, { account, name: input.folder, create: input.create_folder }, context);
  const warnings = warningsFor(document);
  const would_create = {
    title,
    folder: folder.path,
    account: folder.account.name,
    new_folder: into.make.length > 0 || undefined,
    markdown: excerpt(document),
  };
  return {
    data: { into, folder: shown(folder), html: bodyFor(document), warnings },
    summary: `Create the note "${title}" in ${folder.path}`,
    preview: { would_create, warnings: unlessEmpty(warnings) },
    places: [folder],
  };
}

export async function commitCreate(
  { into, folder, html, warnings }: Creation,
  context: WriteContext,
): Promise<WriteResult> {
  const note = readBack((await context.call(methods.create, { into, html })).note);
  context.keep(contentOf(note));
  await publish(note.id, note, { account: into.account, trash: false }, context);
  return { note: summarize(note, folder), warnings: unlessEmpty(warnings) };
}
