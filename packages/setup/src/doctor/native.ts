import type { Host, ReadContext, z } from '@bite/host';
import { helperPath } from '../helper/install.ts';
import { version } from '../methods.ts';
import type { report } from '../tools/doctor.ts';
import { buildsItsHelper, checkBuilds } from './builds.ts';
import { type Finding, problemFrom } from './finding.ts';
import { checkPermission, guardedApps, type Permission } from './permissions.ts';
import { checkScripts } from './scripts.ts';

export interface NativeFindings extends Pick<z.input<typeof report>, 'toolchain' | 'helper' | 'apps'> {
  findings: Finding[];
}

export async function checkHelper(context: ReadContext): Promise<Finding & { version?: string }> {
  try {
    const answer = await context.call(version, {});
    return { name: 'helper', state: 'ok', detail: 'It answers.', version: answer.version };
  } catch (error) {
    return problemFrom('helper', error, 'Run: bite install-helper --force');
  }
}

/** Prompts come one at a time, so that a person sees what each is for. */
async function checkPermissions(context: ReadContext, prompt: boolean): Promise<Permission[]> {
  const apps = guardedApps(context.host.plugins);
  if (!prompt) return Promise.all(apps.map((app) => checkPermission(app, context, false)));
  const permissions: Permission[] = [];
  for (const app of apps) permissions.push(await checkPermission(app, context, true));
  return permissions;
}

/** The sandbox's helper is part of bite, and has no path of its own. */
const pathInUse = (host: Host): string | undefined =>
  host.mode === 'sandbox' ? undefined : host.env.BITE_HELPER_BIN || helperPath(host, 'bite-helper');

/** The helper, and what can be checked only through it. */
export async function examineNative(context: ReadContext, probe: boolean): Promise<NativeFindings> {
  const { toolchain, findings = [] } = buildsItsHelper(context.host) ? await checkBuilds(context.host) : {};
  const helper = await checkHelper(context);
  const path = pathInUse(context.host);
  if (helper.version === undefined) {
    const isExplained = findings.some(({ mend }) => mend);
    return {
      toolchain,
      findings: isExplained ? findings : [...findings, helper],
      helper: { ok: false, path, error: helper.detail },
      apps: [],
    };
  }
  const permissions = await checkPermissions(context, probe);
  const capabilities = permissions.filter(({ access }) => access !== 'error').map(({ name }) => name);
  return {
    toolchain,
    findings: [...findings, helper, ...permissions, ...(await checkScripts(context))],
    helper: { ok: true, path, version: helper.version, capabilities },
    apps: permissions.map(({ name, access, state, detail }) => ({
      app: name,
      state: access,
      ok: state !== 'problem',
      note: state === 'ok' ? undefined : detail,
    })),
  };
}
