import { existsSync, statSync } from 'node:fs';
import { release, type } from 'node:os';
import { join } from 'node:path';
import { BiteError, type Check, type Fields, type Host, type ReadContext, type z } from '@bite/host';
import { sizeOf } from '@bite/kit/disk-size';
import { locateClients } from '../clients/catalog.ts';
import { configPath, makePrivate } from '../data-folder.ts';
import type { report } from '../tools/doctor.ts';
import { checkClient } from './clients.ts';
import { checkDiskAccess } from './disk-access.ts';
import { countProblems, type Finding, problemFrom } from './finding.ts';
import { examineNative, type NativeFindings } from './native.ts';

export interface Examination {
  report: z.input<typeof report>;
  findings: Finding[];
}

function checkConfig(host: Host): Finding {
  try {
    const { read_only, send } = host.config;
    const detail = existsSync(configPath(host.dataDir)) ? configPath(host.dataDir) : 'Defaults';
    return { name: 'config', state: 'ok', detail: `${detail}: ${read_only ? 'read-only' : `send = ${send}`}.` };
  } catch (error) {
    return problemFrom('config', error, 'Correct it.');
  }
}

function checkDataFolder({ dataDir }: Host): Finding {
  const name = 'data folder';
  const mode = statSync(dataDir, { throwIfNoEntry: false })?.mode ?? 0;
  if ((mode & 0o077) === 0) return { name, state: 'ok', detail: dataDir };
  const detail = `Other users can look into ${dataDir}.`;
  return { name, state: 'problem', detail, fix: 'Run: bite doctor --fix', mend: () => makePrivate(dataDir) };
}

const checkPlugins = ({ brokenPlugins }: Host): Finding[] =>
  brokenPlugins.map(({ name, message }) => ({
    name: `plugin ${name}`,
    state: 'problem',
    detail: message,
    fix: `Mend it, or run: bite plugins remove ${name}`,
  }));

async function askPlugins(context: ReadContext, probe: boolean): Promise<Check[]> {
  const checks: Check[] = [];
  try {
    await context.host.hooks.doctor.promise({ checks, probe }, context);
  } catch (error) {
    checks.push(problemFrom('plugins', `A plugin's check failed: ${BiteError.from(error).message}`, 'Report this.'));
  }
  return checks;
}

async function measureStorage(context: ReadContext): Promise<Examination['report']['storage']> {
  const { dataDir } = context.host;
  // Why the index cannot say is among the checks.
  const { size_bytes } = await context.callTool('index_status').catch((): Fields => ({}));
  return {
    data_dir: dataDir,
    total_bytes: sizeOf(dataDir),
    index_bytes: typeof size_bytes === 'number' ? size_bytes : undefined,
    bin_bytes: sizeOf(join(dataDir, 'bin')),
  };
}

const NOT_A_MAC: Finding = {
  name: 'system',
  state: 'problem',
  detail: 'This is not a Mac, so there are no Apple apps to reach.',
  fix: 'Use --sandbox for a made-up Mac, or --library DIR for a copy of a Library folder.',
};

/** Looks at everything and changes nothing. With `probe`, macOS may ask the person for permissions. */
export async function examine(context: ReadContext, probe: boolean): Promise<Examination> {
  const { host } = context;
  const config = checkConfig(host);
  const findings = [config, checkDataFolder(host), ...checkPlugins(host)];
  const storage = measureStorage(context);
  let native: NativeFindings | undefined;
  if (host.mode === 'unsupported') findings.push(NOT_A_MAC);
  else if (config.state === 'ok') {
    if (host.mode !== 'library') native = await examineNative(context, probe);
    findings.push(...(native?.findings ?? []), await checkDiskAccess(host), ...(await askPlugins(context, probe)));
  }

  const clients = locateClients(host.env).map((client) => ({
    client,
    finding: client.detected ? checkClient(client, host) : undefined,
  }));
  findings.push(...clients.flatMap(({ finding }) => finding ?? []));

  return {
    findings,
    report: {
      os: `${type()} ${release()}`,
      mode: host.mode,
      toolchain: native?.toolchain,
      helper: native?.helper,
      apps: native?.apps ?? [],
      storage: await storage,
      clients: clients.map(({ client: { key, display, detected }, finding }) => ({
        key,
        display,
        detected,
        installed: finding?.installed ?? false,
      })),
      checks: findings.map(({ name, state, detail, fix }) => ({ name, state, detail, fix })),
      problems: countProblems(findings),
    },
  };
}
