import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  McpError,
  ReadResourceRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { BiteError } from '../api/errors.ts';
import type { Prompt, Resource } from '../api/plugin.ts';
import type { RunningHost } from '../host.ts';
import { clean } from '../pipeline/clean.ts';
import { Calls } from './calls.ts';
import { instructionsOf, listTools, servedPlugins, servedTools } from './catalog.ts';

const RESOURCE_NOT_FOUND = -32002;

/** Some clients show the model only the text of an error, so the text holds all of it. */
const errorText = (error: unknown): string => JSON.stringify({ error: clean(BiteError.from(error).toJSON()) });

function serveTools(server: Server, host: RunningHost, calls: Calls, afterCall: () => void): void {
  server.setRequestHandler(ListToolsRequestSchema, () => {
    host.configFile.refresh();
    return { tools: listTools(host) };
  });
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, request): Promise<CallToolResult> => {
    try {
      const result = await calls.call(params.name, params.arguments ?? {}, request);
      afterCall();
      return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result };
    } catch (error) {
      return { content: [{ type: 'text', text: errorText(error) }], isError: true };
    }
  });
}

function serveResources(server: Server, host: RunningHost, calls: Calls): void {
  const mimeType = 'application/json';
  const resources = (): Resource[] => {
    host.configFile.refresh();
    const served = servedTools(host).map((tool) => tool.name);
    return host.plugins.flatMap((plugin) => plugin.resources ?? []).filter(({ tool }) => served.includes(tool));
  };
  server.setRequestHandler(ListResourcesRequestSchema, () => ({
    resources: resources().map(({ uri, description }) => ({
      uri,
      name: uri.replace(/^\w+:\/\//, ''),
      description,
      mimeType,
    })),
  }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }, request) => {
    const resource = resources().find((candidate) => candidate.uri === uri);
    if (!resource) throw new McpError(RESOURCE_NOT_FOUND, `There is no resource ${uri}.`);
    const result = await calls.call(resource.tool, {}, request).catch((error: unknown) => {
      throw new McpError(ErrorCode.InternalError, errorText(error));
    });
    return { contents: [{ uri, mimeType, text: JSON.stringify(result) }] };
  });
}

function servePrompts(server: Server, host: RunningHost): void {
  const prompts = (): Prompt[] => servedPlugins(host).flatMap((plugin) => plugin.prompts ?? []);
  server.setRequestHandler(ListPromptsRequestSchema, () => ({
    prompts: prompts().map(({ name, description }) => ({ name, description })),
  }));
  server.setRequestHandler(GetPromptRequestSchema, ({ params: { name } }) => {
    const prompt = prompts().find((candidate) => candidate.name === name);
    if (!prompt) throw new McpError(ErrorCode.InvalidParams, `There is no prompt "${name}".`);
    return {
      description: prompt.description,
      messages: [{ role: 'user', content: { type: 'text', text: prompt.text } }],
    };
  });
}

export function createServer(host: RunningHost, afterCall: () => void): { server: Server; calls: Calls } {
  const server = new Server(
    { name: 'bite-mcp', title: 'bite', version: host.version },
    { capabilities: { tools: { listChanged: true }, resources: {}, prompts: {} }, instructions: instructionsOf(host) },
  );
  const calls = new Calls(host, server);
  serveTools(server, host, calls, afterCall);
  serveResources(server, host, calls);
  servePrompts(server, host);
  host.configFile.onChange = (): void => void server.sendToolListChanged().catch(() => {});
  return { server, calls };
}
