import type { Host, Terminal } from '@bite/host';
import { checkHelpers, helperPath, installHelpers, swiftVersion } from '../helper/install.ts';
import { HELPER } from '../helper/recipe.ts';
import { type Finding, problemFrom } from './finding.ts';

/** False in the sandbox, and where `BITE_HELPER_BIN` names a helper that someone else built. */
export const buildsItsHelper = (host: Host): boolean =>
  host.mode === 'mac' && (host.env.BITE_HELPER_BIN || helperPath(host, HELPER)) === helperPath(host, HELPER);

export const buildHelpers = (host: Host, terminal: Terminal): Promise<unknown> =>
  installHelpers(host, { say: (line) => terminal.say(line) });

/** The compiler, and whether each helper is built from today's sources. */
export async function checkBuilds(host: Host): Promise<{ toolchain: string | undefined; findings: Finding[] }> {
  const builds: Finding[] = await checkHelpers(host);
  // One run builds them all.
  const stale = builds.find(({ state }) => state === 'problem');
  if (stale) stale.mend = (_, terminal) => buildHelpers(host, terminal);
  try {
    const toolchain = await swiftVersion(host.env);
    return { toolchain, findings: [{ name: 'toolchain', state: 'ok', detail: toolchain }, ...builds] };
  } catch (error) {
    const missing = problemFrom('toolchain', error, 'Run: xcode-select --install');
    return { toolchain: undefined, findings: [{ ...missing, state: stale ? 'problem' : 'note' }, ...builds] };
  }
}
