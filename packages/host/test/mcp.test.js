import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { mock } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { Calls } from '../src/mcp/calls.ts';
import { rejection, shelfOf, useToyBite } from './support/start.js';

describe('bite mcp', () => {
  const bite = useToyBite();
  let client;
  before(async () => {
    client = await bite.mcp();
  });

  it('introduces itself, with instructions', () => {
    expect(client.getServerVersion().name).to.equal('bite-mcp');
    expect(client.getInstructions()).to.include('confirm_required');
  });

  it('gives a result as structured content and as the same text', async () => {
    const { content, structuredContent } = await client.callTool({ name: 'toy_echo', arguments: { text: 'hi' } });
    expect(JSON.parse(content[0].text)).to.deep.equal(structuredContent);
  });

  it('gives a failure as an error result whose text has the code, the message and the fix', async () => {
    const { isError, content } = await client.callTool({ name: 'toy_send', arguments: { to: 'a', text: 'lost' } });
    expect(isError).to.equal(true);
    expect(JSON.parse(content[0].text).error).to.have.keys('code', 'message', 'fix');
  });

  it('reports progress, answers other calls meanwhile, and cancels', async () => {
    const stop = new AbortController();
    let slow = Promise.resolve();
    const progress = await new Promise((onprogress) => {
      slow = rejection(
        client.callTool({ name: 'toy_slow', arguments: { ms: 20_000 } }, undefined, {
          signal: stop.signal,
          onprogress,
        }),
      );
    });
    expect(progress).to.deep.equal({ progress: 1, total: 2 });
    expect((await client.call('toy_list')).items).to.deep.equal([]);
    stop.abort();
    expect(await Promise.resolve(slow)).to.be.an('error');
    while (shelfOf(bite.host).items.length === 0) await sleep(10);
    expect(shelfOf(bite.host).items).to.deep.equal(['cancelled']);
  });

  it('ends a call with a timeout before a client gives up at 60 s', async () => {
    const calls = new Calls(bite.host, { getClientVersion: () => undefined });
    const timers = mock.method(globalThis, 'setTimeout');
    const slow = calls.call('toy_slow', { ms: 20_000 }, { signal: new AbortController().signal });
    const [expire, ms] = timers.mock.calls.at(-1).arguments;
    timers.mock.restore();
    expire();
    expect(ms).to.be.within(30_000, 55_000);
    expect(await rejection(slow)).to.include({ code: 'timeout' });
    await calls.settled();
  });

  it('serves resources and prompts', async () => {
    expect((await client.listResources()).resources.map(({ uri }) => uri)).to.include('bite://toy/items');
    expect(JSON.parse((await client.readResource({ uri: 'bite://toy/items' })).contents[0].text).lists).to.have.length(
      2,
    );
    expect((await client.getPrompt({ name: 'tidy' })).messages[0].content.text).to.equal('Tidy the shelf.');
    expect((await rejection(client.readResource({ uri: 'bite://nope' }))).code).to.equal(-32002);
    expect((await rejection(client.getPrompt({ name: 'nope' }))).message).to.include('nope');
  });

  it('serves only what --tools and --read-only leave', async () => {
    const narrow = await bite.mcp({ args: ['--read-only', '--tools', 'toy'] });
    expect((await narrow.listTools()).tools.map(({ name }) => name)).to.have.members([
      'toy_echo',
      'toy_list',
      'toy_slow',
    ]);
    expect((await rejection(narrow.call('activity'))).code).to.equal('unknown_tool');
    expect((await rejection(narrow.call('toy_add', { name: 'x' }))).code).to.equal('read_only');
    expect((await bite.cli(['mcp', '--tools', 'tyo'])).stderr).to.include('"tyo"');
  });

  it('writes nothing but protocol, survives a garbled line, and exits when stdin closes', async () => {
    const server = spawn(process.execPath, ['bin/bite.js', 'mcp'], { env: bite.env });
    const request = (id, method, params) => `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`;
    server.stdin.write(
      request(1, 'initialize', {
        protocolVersion: '2024-11-05',
        capabilities: {},
        clientInfo: { name: 't', version: '1' },
      }),
    );
    server.stdin.end(`not json\n${request(2, 'tools/call', { name: 'toy_echo', arguments: { text: 'noisy' } })}`);
    const [stdout, stderr, [code]] = await Promise.all([
      text(server.stdout),
      text(server.stderr),
      once(server, 'exit'),
    ]);
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).id),
    ).to.deep.equal([1, 2]);
    expect(stderr).to.include('noise from a plugin');
    expect(code).to.equal(0);
  });
});
