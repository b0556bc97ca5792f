import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { type ReadContext, scriptLoad } from '@bite/host';
import { type Finding, problemFrom } from './finding.ts';

/** Compiles every script, which sends no Apple Event. */
export async function checkScripts(context: ReadContext): Promise<Finding[]> {
  const methods = context.host.plugins.flatMap(({ bridge }) => bridge?.methods ?? []);
  const scripts = new Map(methods.flatMap(({ script }) => (script ? [[script.file.href, script] as const] : [])));
  const problems: Finding[] = [];
  for (const [key, { language, file }] of scripts) {
    try {
      await context.call(scriptLoad, { key, language, source: readFileSync(file, 'utf8') });
    } catch (error) {
      problems.push(
        problemFrom(`script ${basename(file.pathname)}`, error, 'Report this, with your version of macOS.'),
      );
    }
  }
  const how = context.host.mode === 'sandbox' ? 'load in the sandbox, which compiles no AppleScript' : 'compile';
  return problems.length > 0 ? problems : [{ name: 'scripts', state: 'ok', detail: `All ${scripts.size} ${how}.` }];
}
