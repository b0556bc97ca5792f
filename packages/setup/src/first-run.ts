import { BiteError, type Check, type Fields, type Terminal, type WriteContext } from '@bite/host';
import { isForPerson } from './audience.ts';
import { CLIENT_KEYS, type Launch, type LocatedClient, locateClients } from './clients/catalog.ts';
import { openSettings, putEntry } from './clients/entries.ts';
import { isFleeting, launchFor } from './clients/launch.ts';
import type { SetupOptions } from './commands/setup.ts';
import { openConfig } from './config-keys.ts';
import { makePrivate } from './data-folder.ts';
import { buildHelpers, buildsItsHelper } from './doctor/builds.ts';
import { checkDiskAccess } from './doctor/disk-access.ts';
import { countProblems, describe, EXIT_PROBLEMS, problemFrom } from './doctor/finding.ts';
import { checkHelper } from './doctor/native.ts';
import { checkPermission, guardedApps } from './doctor/permissions.ts';

/** The steps of `bite setup`. One that fails stops only those that need it. */
class FirstRun {
  readonly steps: Check[] = [];
  readonly #options: SetupOptions;
  readonly #context: WriteContext;
  readonly #terminal: Terminal;

  constructor(options: SetupOptions, context: WriteContext, terminal: Terminal) {
    this.#options = options;
    this.#context = context;
    this.#terminal = terminal;
  }

  async helperAndPermissions(): Promise<void> {
    const { host } = this.#context;
    if (this.#options.dry_run) return this.#note('helper', 'Would build it if needed, and let macOS ask for each app.');
    if (buildsItsHelper(host))
      await buildHelpers(host, this.#terminal).catch((error: unknown) => this.#fail('build', error));
    const helper = await checkHelper(this.#context);
    // A failed build has said why there is no helper.
    if (helper.state === 'ok' || countProblems(this.steps) === 0) this.#tell(helper);
    if (helper.state !== 'ok') return;
    this.#terminal.say('macOS now asks, once for each app, whether bite-helper may use it.');
    for (const app of guardedApps(host.plugins)) this.#tell(await checkPermission(app, this.#context, true));
  }

  async diskAccess(): Promise<void> {
    const check = await checkDiskAccess(this.#context.host);
    // macOS never asks for it, so nobody has it on a first run.
    this.#tell(check.state === 'problem' ? { ...check, state: 'note' } : check);
    if (this.#context.host.mode !== 'mac') return;
    this.#terminal.say(
      'Full Disk Access belongs to the program that starts bite, so each MCP client needs its own. It opens all of your files to that program; bite only reads the stores of Mail, Messages and Notes.',
    );
  }

  async clients(): Promise<void> {
    const { host } = this.#context;
    const named = this.#options.client;
    const chosen = locateClients(host.env).filter(({ key, detected }) => (named ? named.includes(key) : detected));
    if (chosen.length === 0) {
      return this.#note('clients', 'No MCP client was found.', `Name one with --client: ${CLIENT_KEYS.join(', ')}.`);
    }
    const launch = launchFor(host);
    for (const client of chosen) {
      await this.#client(client, launch).catch((error: unknown) => this.#fail(client.display, error));
    }
    const fleeting = launch.program.find(isFleeting);
    if (fleeting)
      this.#note(
        'clients',
        `The entries name ${fleeting}, which an upgrade may remove.`,
        'If it does, run: bite doctor --fix',
      );
  }

  async index(): Promise<void> {
    const { host } = this.#context;
    const apps = host.plugins.filter((plugin) => plugin.source).map((plugin) => plugin.name);
    if (!host.findTool('index_rebuild') || apps.length === 0) return;
    this.#terminal.say(
      `Search keeps a copy of the text of ${apps.join(', ')} in ${host.stateDir}. It never leaves this computer. To keep something out, first run: bite config set hide.accounts NAME`,
    );
    if (this.#options.dry_run) return this.#note('index', 'Would start it.');
    if (!(await this.#agrees('Start the index now?')))
      return this.#note('index', 'Not started.', 'Run: bite index rebuild');
    try {
      const { unavailable = [] } = (await this.#context.callTool('index_rebuild')) as { unavailable?: string[] };
      for (const why of unavailable) this.#note('index', `Left out for now: ${why}`, 'Run: bite doctor');
      this.#tell({
        name: 'index',
        state: 'ok',
        detail: 'Building in the background. Follow it with: bite index status',
      });
    } catch (error) {
      this.#fail('index', error);
    }
  }

  async #client(client: LocatedClient, launch: Launch): Promise<void> {
    const { display: name, path, key } = client;
    const file = openSettings(path);
    const isFirstServer = Object.keys(file.get(client.servers) ?? {}).length === 0;
    putEntry(file, client, launch);
    if (!file.changed) return this.#tell({ name, state: 'ok', detail: `Already set up in ${path}.` });

    const caution = isFirstServer && client.caution?.(client.home);
    if (caution) this.#note(name, caution);
    if (this.#options.dry_run) {
      return this.#note(name, `Would have ${path} start: ${[...launch.program, 'mcp', ...launch.options].join(' ')}`);
    }
    if (!this.#options.client && !(await this.#agrees(`Add bite to ${name} (${path})?`))) {
      return this.#note(name, 'Left out.', `To add it, run bite setup with --client ${key}, or with --yes for all.`);
    }
    // The client may have saved the file while the question stood.
    const fresh = openSettings(path);
    putEntry(fresh, client, launch);
    fresh.save({ backup: true });
    this.#tell({ name, state: 'ok', detail: `Set up in ${path}. Restart ${name} to use it.` });
  }

  async #agrees(question: string): Promise<boolean> {
    return this.#options.yes || this.#options.all_clients || (await this.#context.ask(question)) === 'yes';
  }

  #note(name: string, detail: string, fix?: string): void {
    this.#tell({ name, state: 'note', detail, fix });
  }

  #fail(name: string, error: unknown): void {
    this.#tell(problemFrom(name, error, 'Run: bite doctor'));
  }

  #tell({ name, state, detail, fix }: Check): void {
    const step = { name, state, detail, fix };
    this.steps.push(step);
    this.#terminal.say(describe(step));
  }
}

export async function setUp(
  options: SetupOptions,
  context: WriteContext,
  terminal: Terminal,
): Promise<Fields | string> {
  const { host } = context;
  if (host.mode === 'unsupported') {
    throw new BiteError(
      'unsupported_platform',
      'This is not a Mac. Say what the clients should use: --sandbox or --library.',
      {
        fix: 'Run `bite setup --sandbox` for a made-up Mac, or `bite setup --library DIR` for a copy of a Library folder.',
      },
    );
  }
  terminal.checkConfig(openConfig(host).text);
  if (!options.dry_run) makePrivate(host.dataDir);

  const run = new FirstRun(options, context, terminal);
  if (host.mode === 'mac') await run.helperAndPermissions();
  await run.diskAccess();
  await run.clients();
  await run.index();

  const problems = countProblems(run.steps);
  if (problems > 0) terminal.setExitCode(EXIT_PROBLEMS);
  if (!isForPerson(terminal)) return { steps: run.steps, problems, ...(options.dry_run && { dry_run: true }) };
  if (problems > 0) return 'Fix what is marked ✗, then run bite setup again.';
  return options.dry_run ? 'Nothing was changed.' : 'bite is set up.';
}
