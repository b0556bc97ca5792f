import { distance } from 'fastest-levenshtein';
import { BiteError } from '../api/errors.ts';
import type { Verb } from './verbs.ts';

/** Suggests and never runs: a guess with the same flags could delete something. */
export function unknownVerb(verbs: readonly Verb[], argv: readonly string[]): BiteError {
  const words = argv.slice(0, 2).filter((word) => !word.startsWith('-'));
  const gapTo = (name: string): number =>
    distance(name, words.slice(0, name.split(' ').length).join(' ')) / name.length;
  const [nearest = 'help'] = ['mcp', ...verbs.flatMap(({ names }) => names)].sort((a, b) => gapTo(a) - gapTo(b));
  const suggestion = gapTo(nearest) <= 0.5 ? ` Did you mean "bite ${nearest}"?` : '';
  return new BiteError('cli_error', `"bite ${words.join(' ') || argv[0]}" is not a command.${suggestion}`, {
    fix: 'Run: bite --help',
  });
}
