import { BiteError } from '../api/errors.ts';
import { RunningHost } from '../host.ts';
import { clean } from '../pipeline/clean.ts';
import type { Product } from '../product.ts';
import { takeGlobalFlags } from './global-flags.ts';
import { reserveStdout, runMcp } from './mcp-verb.ts';
import { say } from './terminal.ts';
import { allVerbs, findVerb } from './verbs.ts';

const OCLIF_WORDS = ['help', 'autocomplete', '--help', '-h', '--version'];

const beforeDashes = (argv: readonly string[]): readonly string[] =>
  argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
const wantsHelp = (argv: readonly string[]): boolean =>
  beforeDashes(argv).some((word) => word === '--help' || word === '-h');

/** A verb runs on oclif's parser alone. Loading the rest of oclif would double the time that it takes. */
async function route(host: RunningHost, argv: string[], json: boolean): Promise<void> {
  const verbs = allVerbs(host);
  const found = findVerb(verbs, argv);
  if (found && !wantsHelp(argv)) return (await import('./run-verb.ts')).runVerb(host, found.verb, found.rest, json);

  const [first = 'help', second = '--help'] = argv;
  const isTopic =
    OCLIF_WORDS.includes(second) && verbs.some(({ names }) => names.some((name) => name.startsWith(`${first} `)));
  if (!found && !isTopic && first !== 'mcp' && !OCLIF_WORDS.includes(first.split(':')[0] ?? ''))
    throw (await import('./suggest.ts')).unknownVerb(verbs, argv);
  const { runOclif } = await import('./oclif.ts');
  await runOclif(host, verbs, isTopic && !found ? [first, '--help'] : argv, (words) => route(host, words, json));
}

function report(thrown: unknown, json: boolean): void {
  const error = clean(BiteError.from(thrown).toJSON());
  process.exitCode = 1;
  if (json) console.log(JSON.stringify({ error }));
  else say(`error: ${error.message} (${error.code})${error.fix ? `\nfix: ${error.fix}` : ''}`);
}

export async function runCli(product: Product, given: string[]): Promise<void> {
  let host: RunningHost | undefined;
  try {
    const { argv, env, json } = takeGlobalFlags(given, process.env);
    // Before any third party's code runs.
    const protocol = argv[0] === 'mcp' && !wantsHelp(argv) ? reserveStdout() : undefined;
    host = await RunningHost.start(product, env);
    for (const { name, message } of host.brokenPlugins) say(`warning: the plugin "${name}" did not load. ${message}`);
    await (protocol ? runMcp(host, argv.slice(1), protocol) : route(host, argv, json));
  } catch (error) {
    report(error, beforeDashes(given).includes('--json'));
  } finally {
    await host?.close();
  }
}
