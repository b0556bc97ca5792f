import { digest } from '../api/digest.ts';
import { BiteError } from '../api/errors.ts';
import { nameKey } from '../api/place.ts';
import type { Outgoing } from '../api/tool.ts';
import { cleanText, holdsInvisible } from './clean.ts';
import type { CallContext } from './context.ts';

/** A subject or a file name must not be able to pose as another line of the question. */
const oneLine = (text: string): string => text.replace(/[\n\u2028\u2029]/g, ' ');

function question({ from, recipients, subject, text, files = [], forward }: Outgoing): string {
  const lines = [
    forward ? "Forward someone else's message?" : 'Send this?',
    ...(from ? [`From: ${from}`] : []),
    `To: ${recipients.join(', ')}`,
    ...(subject ? [`Subject: ${subject}`] : []),
    ...files.map((file) => `File: ${file}`),
    ...(holdsInvisible(`${subject}${text}`)
      ? ['Warning: it also holds invisible characters, which can carry text.']
      : []),
  ];
  return `${lines.map((line) => oneLine(cleanText(line))).join('\n')}\n\n${cleanText(text)}`;
}

export function checkSendingIsOn({ host }: CallContext): void {
  if (host.config.send !== 'off') return;
  throw new BiteError('send_disabled', 'Sending is turned off, and this would reach other people.', {
    fix: 'In a terminal, run: bite config set send ask',
  });
}

/** Returns only if the person, not the model, lets this go out. No argument of a call reaches here. */
export async function passSendGate(outgoing: Outgoing, context: CallContext): Promise<void> {
  const { host, caller } = context;
  if (host.config.send === 'allow' || caller.face === 'cli') return;
  const keys = outgoing.recipients.map((recipient) => digest(nameKey(recipient)));
  const approved =
    keys.length > 0 && keys.every((key) => host.state.get('SELECT 1 FROM approved_recipients WHERE key = ?', key));
  if (approved && !outgoing.files?.length && !outgoing.forward) return;

  const answer = await context.ask(question(outgoing));
  // An MCP client that cannot ask has its own approval of the call. Background work has none.
  if (answer === 'cannot-ask' && caller.face === 'mcp') return;
  if (answer !== 'yes') {
    throw new BiteError('declined', 'The user did not approve this, so nothing was sent.', {
      fix: 'Do not try again unless the user asks. For unattended use, the user can run: bite config set send allow',
    });
  }
  for (const key of keys) host.state.run('INSERT OR IGNORE INTO approved_recipients VALUES (?)', key);
}
