// The v2 TypeScript client on the server that the arguments start. .ci/clients runs it.
import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const [command, ...args] = process.argv.slice(2);
const questions = [];
const client = new Client(
  { name: 'typescript-v2', version: '1' },
  { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: 'auto' } },
);
client.setRequestHandler('elicitation/create', ({ params }) => {
  questions.push(params.message);
  return { action: 'accept', content: {} };
});
await client.connect(new StdioClientTransport({ command, args }));
const call = (name, input) => client.callTool({ name, arguments: input });

try {
  assert.equal(client.getProtocolEra(), 'legacy');
  const { tools } = await client.listTools();
  const [message] = (await call('mail_messages_search', { subject: 'zurich' })).structuredContent.messages;
  assert.equal(message.subject, 'Café Zürich on Thursday?');
  assert.equal((await call('mail_delete', { id: message.id })).structuredContent.confirm_required, true);
  assert.equal((await call('notes_get', {})).isError, true);
  const mail = { to: ['ben@example.com'], subject: 'Hello', body: 'Hello' };
  assert.equal((await call('mail_send', mail)).structuredContent.sent, true);
  assert.match(questions.join(), /ben@example\.com/);
  const version = client.getNegotiatedProtocolVersion();
  console.log(`The v2 TypeScript client negotiates down to ${version}, lists ${tools.length} tools and calls them.`);
} finally {
  await client.close();
}
