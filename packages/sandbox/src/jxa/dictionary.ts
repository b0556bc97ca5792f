import type { AnyItem, Elements, ScriptableApp } from './model.ts';
import { propertyOf } from './references.ts';

interface DictionaryClass {
  name: string;
  plural: string;
  inherits: string | null;
  properties: { name: string; type: string[]; access: string }[];
  elements: { type: string }[];
}

/** An app's scripting dictionary, with terms as AppleScript spells them. */
export interface Dictionary {
  classes: DictionaryClass[];
  commands: { name: string; parameters: { name: string }[] }[];
}

/** `MIME type` is `mimeType`. */
const spelled = (term: string): string =>
  term
    .split(' ')
    .map((word, position) => (position === 0 ? word.toLowerCase() : word.charAt(0).toUpperCase() + word.slice(1)))
    .join('');

/** Each as `class.term`, with `=` after a property that the dictionary does not let a script set. */
export function termsMissingFrom(dictionary: Dictionary, app: ScriptableApp): string[] {
  const missing: string[] = [];

  const lineage = (className: string): DictionaryClass[] =>
    dictionary.classes
      .filter(({ name }) => spelled(name) === className)
      .flatMap((entry) => [
        entry,
        ...(entry.inherits && entry.inherits !== entry.name ? lineage(spelled(entry.inherits)) : []),
      ]);

  function checkElements(
    path: string,
    owners: DictionaryClass[],
    elements: Record<string, Elements<AnyItem>> = {},
  ): void {
    const types = owners.flatMap((owner) => owner.elements.map(({ type }) => spelled(type)));
    for (const [plural, definition] of Object.entries(elements)) {
      const [entry] = lineage(definition.class);
      if (!types.includes(definition.class) || spelled(entry?.plural ?? '') !== plural)
        missing.push(`${path}.${plural}`);
    }
  }

  for (const [className, scriptClass] of Object.entries(app.classes)) {
    const owners = lineage(className);
    if (owners.length === 0) missing.push(className);
    checkElements(className, owners, scriptClass.elements);
    for (const name of Object.keys(scriptClass.properties ?? {})) {
      const property = propertyOf(scriptClass, name);
      const entry = owners.flatMap((owner) => owner.properties).find((known) => spelled(known.name) === name);
      if (!entry) missing.push(`${className}.${name}`);
      else if (property?.set && !entry.access.includes('w')) missing.push(`${className}.${name}=`);
      checkElements(`${className}.${name}`, (entry?.type ?? []).map(spelled).flatMap(lineage), property?.elements);
    }
  }

  for (const [name, { parameters = [] }] of Object.entries(app.commands ?? {})) {
    const entries = dictionary.commands.filter((command) => spelled(command.name) === name);
    const known = entries.flatMap((entry) => entry.parameters.map((parameter) => spelled(parameter.name)));
    if (entries.length === 0) missing.push(name);
    else missing.push(...parameters.filter((term) => !known.includes(term)).map((term) => `${name}.${term}`));
  }
  return missing;
}
