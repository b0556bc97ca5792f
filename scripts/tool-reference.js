import { inputSchemaOf, outputSchemaOf } from '../packages/host/src/registry/json-schema.ts';
import { verbsOf } from '../packages/host/src/registry/registry.ts';

const code = (text) => `\`${text}\``;

function typeOf({ type, enum: choices, items, properties }) {
  if (choices) return choices.map(code).join(', ');
  if (items) return `list of ${typeOf(items)}`;
  return properties ? `{ ${Object.keys(properties).map(code).join(', ')} }` : type;
}

function sectionOf(tool) {
  const { properties, required = [] } = inputSchemaOf(tool);
  const verb = ['bite', verbsOf(tool)[0], ...(tool.cli?.args ?? []).map((name) => name.toUpperCase())].join(' ');
  const facts = [
    tool.effect,
    tool.changes === 'local' && 'local files only',
    tool.undo && 'can be undone',
    tool.core && 'core',
    tool.unlisted && 'not listed',
  ];
  const rows = Object.entries(properties).map(([name, schema]) => {
    const notes = [
      required.includes(name) && 'Required.',
      schema.description,
      'default' in schema && `Default ${code(JSON.stringify(schema.default))}.`,
    ];
    return `| ${code(name)} | ${typeOf(schema)} | ${notes.filter(Boolean).join(' ').replaceAll('|', '\\|')} |`;
  });
  return [
    `### ${tool.name}`,
    tool.description,
    `${code(verb)} · ${facts.filter(Boolean).join(' · ')}`,
    ...(rows.length > 0 ? [['| Parameter | Type | |', '|---|---|---|', ...rows].join('\n')] : []),
    `Result: ${Object.keys(outputSchemaOf(tool).properties).map(code).join(', ')}.`,
  ];
}

/** The text of docs/tools.md. */
export function toolReference(plugins) {
  const sections = plugins
    .filter(({ tools }) => tools.length > 0)
    .flatMap(({ description, tools }) => [`## ${description}`, ...tools.flatMap(sectionOf)]);
  const introduction =
    'Generated from the registry by `npm run docs`. Each tool shows its CLI verb and its effect, from which\n' +
    '[confirm, replay and the MCP hints](architecture.md#effects) follow. Every write also takes `dry_run`.';
  return `${['# Tools', introduction, ...sections].join('\n\n')}\n`;
}
