import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { type CallToolResult, ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { BiteError, type ErrorReport } from '../api/errors.ts';
import type { Runtime } from '../api/host.ts';
import type { Awaitable, Fields } from '../api/tool.ts';

export interface McpOptions {
  /** Makes the client support elicitation. It gets the question, and answers true or `accept` to approve. */
  elicit?: (question: string) => Awaitable<boolean | 'accept' | 'decline' | 'cancel'>;
  /** What follows `bite mcp`. */
  args?: readonly string[];
  env?: Runtime['env'];
}

/** The SDK's own client, which checks each result against the tool's output schema. */
export interface McpClient {
  /** The server's. */
  pid: number | null;
  listTools(): Promise<{ tools: { name: string }[] }>;
  close(): Promise<void>;
  /** The structured result. An error result is thrown as a `BiteError`. */
  call: (tool: string, input?: Fields) => Promise<Fields>;
}

export async function connectClient(program: string, { elicit, args = [], env }: McpOptions): Promise<McpClient> {
  const client = new Client(
    { name: 'bite-test-kit', version: '1' },
    { capabilities: elicit ? { elicitation: {} } : {} },
  );
  if (elicit) {
    client.setRequestHandler(ElicitRequestSchema, async ({ params }) => {
      const answer = await elicit(params.message);
      if (answer === true || answer === 'accept') return { action: 'accept', content: {} };
      return { action: answer === 'cancel' ? 'cancel' : 'decline' };
    });
  }
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [program, 'mcp', ...args],
    env: env as Record<string, string>,
  });
  await client.connect(transport);
  await client.listTools();
  const call = async (name: string, input: Fields = {}): Promise<Fields> => {
    const {
      isError,
      content,
      structuredContent = {},
    } = (await client.callTool({ name, arguments: input })) as CallToolResult;
    if (!isError) return structuredContent;
    const { error } = JSON.parse(content[0]?.type === 'text' ? content[0].text : '') as { error: ErrorReport };
    throw new BiteError(error.code, error.message, { fix: error.fix });
  };
  return Object.assign(client, { call, pid: transport.pid });
}
