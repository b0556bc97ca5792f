import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import { startBite } from 'bite/testing';
import { expect } from 'chai';
import { Tiktoken } from 'js-tiktoken/lite';
import ranks from 'js-tiktoken/ranks/o200k_base';
import { grammarOf, readArguments } from '../packages/host/src/cli/flags.ts';
import { allVerbs, findVerb, usageOf } from '../packages/host/src/cli/verbs.ts';
import { toolReference } from '../scripts/tool-reference.js';

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');

function* schemasIn(schema) {
  yield schema;
  for (const inner of [...Object.values(schema.properties ?? {}), ...(schema.items ? [schema.items] : [])])
    yield* schemasIn(inner);
}

const wordsOf = (line) =>
  [...line.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((match) => match[1] ?? match[2] ?? match[3]);

describe('the catalogue of tools', () => {
  let bite;
  let listed;
  let tools;
  before(async () => {
    bite = await startBite();
    ({ tools: listed } = await (await bite.mcp()).listTools());
    tools = bite.host.plugins.flatMap((plugin) => plugin.tools);
  });
  after(() => bite.close());

  it('lists every tool but index_wipe', () => {
    expect(tools.map(({ name }) => name)).to.have.members([...listed.map(({ name }) => name), 'index_wipe']);
  });

  it('has schemas that are valid JSON Schema 2020-12, in the subset that every client takes', () => {
    const ajv = new Ajv({ strict: true, validateFormats: false });
    for (const { name, inputSchema, outputSchema } of listed) {
      for (const root of [inputSchema, outputSchema]) {
        expect(ajv.validateSchema(root), name).to.equal(true);
        expect(root, name).to.include({ type: 'object' }).and.have.property('properties');
        for (const schema of schemasIn(root)) {
          expect(schema, name).not.to.have.any.keys(
            '$schema',
            '$ref',
            '$defs',
            'anyOf',
            'oneOf',
            'allOf',
            'prefixItems',
            'additionalProperties',
          );
          if (schema.type === 'array') expect(schema, name).to.have.property('items');
          for (const choice of schema.enum ?? []) expect(choice, name).to.be.a('string');
        }
      }
      for (const schema of schemasIn(inputSchema)) expect(schema.type, name).to.be.a('string');
    }
  });

  it('calls no write read-only, and every send open-world', () => {
    const namesWith = (hint) => listed.filter(({ annotations }) => annotations[hint]).map(({ name }) => name);
    expect(
      namesWith('readOnlyHint').filter((name) =>
        /send$|reply|forward|create|update|delete|move|mark|save|draft|undo|forget|rebuild|cancel/.test(name),
      ),
    ).to.deep.equal([]);
    expect(namesWith('openWorldHint')).to.have.members([
      'mail_send',
      'mail_reply',
      'mail_forward',
      'messages_send',
      'calendar_event_update',
      'calendar_event_delete',
      'undo',
    ]);
    expect(namesWith('destructiveHint')).to.include.members([
      'mail_send',
      'mail_move',
      'notes_update',
      'contacts_delete',
      'undo',
    ]);
  });

  it("labels as untrusted every read that can show other people's words", () => {
    const unlabelled = tools.filter(({ effect, untrusted }) => effect === 'read' && !untrusted);
    expect(
      unlabelled
        .map(({ name }) => name)
        .filter((name) => /search|get|read|thread|senders|messages|brief|person|activity/.test(name)),
    ).to.eql([]);
  });

  it('costs a model under 11,000 tokens, and has a core of under 40 tools', async () => {
    const offered = JSON.stringify(
      listed.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
    );
    expect(new Tiktoken(ranks).encode(offered).length).to.be.below(11_000);
    const core = await (await bite.mcp({ args: ['--tools', 'core'] })).listTools();
    expect(core.tools.length).to.be.within(20, 39);
  });

  it("gives each tool a verb with exactly the tool's parameters", () => {
    const verbs = allVerbs(bite.host);
    for (const { name, inputSchema } of listed) {
      const { flags, args } = grammarOf(usageOf(verbs.find((verb) => verb.tool?.name === name)));
      const shown = Object.keys(flags).filter((flag) => !flags[flag].hidden);
      const typed = [...Object.keys(args), ...shown].map((flag) =>
        flag === 'yes' ? 'confirm' : flag.replaceAll('-', '_'),
      );
      const offered = Object.keys(inputSchema.properties);
      expect(
        typed.filter((parameter) => offered.includes(parameter) || !['confirm', 'dry_run'].includes(parameter)),
        name,
      ).to.have.members(offered);
    }
  });

  it('has examples in its help that the verbs accept', async () => {
    for (const verb of allVerbs(bite.host)) {
      const usage = usageOf(verb);
      for (const example of usage.cli.examples ?? ['']) {
        const words = wordsOf(example).filter((word) => word !== '--json' && word !== '--sandbox');
        await readArguments(usage, words).catch((error) =>
          expect.fail(`${verb.names[0]} ${example}: ${error.message}`),
        );
      }
    }
  });

  it('keeps the verbs, arguments and flags of the Rust program', async () => {
    const verbs = allVerbs(bite.host);
    for (const line of read('test/drop-in-verbs.txt').trim().split('\n')) {
      const found = findVerb(verbs, wordsOf(line));
      expect(found, line).to.be.an('object');
      await readArguments(usageOf(found.verb), found.rest).catch((error) => expect.fail(`${line}: ${error.message}`));
    }
  });

  it('is what docs/tools.md says (npm run docs)', () => {
    expect(read('docs/tools.md')).to.equal(toolReference(bite.host.plugins));
  });

  it("is what the skill's map names", () => {
    const named = [...read('plugin/skills/bite/SKILL.md').matchAll(/^\|.*$/gm)].flatMap(([row]) =>
      [...row.matchAll(/`(\w+)`/g)].map(([, name]) => name),
    );
    expect([...new Set(named)]).to.have.members(listed.map(({ name }) => name));
  });

  it("takes the calls in the skill's recipes, and has the fields that the skill names", () => {
    const skill = read('plugin/skills/bite/SKILL.md');
    const ajv = new Ajv({ validateFormats: false });
    const calls = [...skill.matchAll(/`(\w+) (\{[^`]*)`/g)];
    expect(calls).to.not.be.empty;
    for (const [call, name, json] of calls) {
      const tool = listed.find((one) => one.name === name);
      expect(tool, call).to.be.an('object');
      const schema = structuredClone(tool.inputSchema);
      for (const inner of schemasIn(schema)) if (inner.properties) inner.additionalProperties = false;
      expect(ajv.validate(schema, JSON.parse(json)), `${call}: ${ajv.errorsText()}`).to.equal(true);
    }
    const known = listed.flatMap(({ name, inputSchema, outputSchema }) => [
      name,
      ...[...schemasIn(inputSchema), ...schemasIn(outputSchema)].flatMap(({ properties = {} }) =>
        Object.keys(properties),
      ),
    ]);
    const words = [...skill.matchAll(/`(\w+)`/g)].map(([, word]) => word);
    expect(words.filter((word) => !known.includes(word))).to.eql([]);
  });

  it("has the version of the Claude Code plugin's manifest", () => {
    expect(JSON.parse(read('plugin/.claude-plugin/plugin.json')).version).to.equal(
      JSON.parse(read('package.json')).version,
    );
  });

  it('has every config key in docs/configuration.md', () => {
    const documented = [...read('docs/configuration.md').matchAll(/^\| `([a-z_]+)` \|/gm)].map(([, key]) => key);
    const declared = bite.host.plugins.flatMap(({ settings }) => Object.keys(settings?.shape ?? {}));
    expect(documented).to.have.members([...new Set([...declared, ...Object.keys(bite.host.config), 'release_repo'])]);
  });
});
