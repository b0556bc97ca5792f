import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Host } from '@bite/host';
import type { LocatedClient } from '../clients/catalog.ts';
import { commandLine, openSettings, replaceProgram } from '../clients/entries.ts';
import { launchFor } from '../clients/launch.ts';
import { type Finding, problemFrom } from './finding.ts';

export function checkClient(client: LocatedClient, host: Host): Finding & { installed: boolean } {
  const { display: name, path } = client;
  const fix = `Run: bite setup --client ${client.key}`;
  try {
    const file = openSettings(path);
    const line = commandLine(file, client);
    if (!line) return { name, state: 'note', detail: 'bite is not set up in it.', fix, installed: false };
    const gone = line.find((word) => isAbsolute(word) && !existsSync(word));
    if (!gone) return { name, state: 'ok', detail: `Set up in ${path}.`, installed: true };

    const detail = `Its entry names ${gone}, which is gone.`;
    if (line[line.indexOf(gone) - 1] === '--library') {
      return { name, state: 'problem', detail, fix: `${fix} --library DIR`, installed: true };
    }
    const mend = (): void => {
      replaceProgram(file, client, launchFor(host).program);
      file.save({ backup: true });
    };
    return { name, state: 'problem', detail, fix: 'Run: bite doctor --fix', mend, installed: true };
  } catch (error) {
    return { ...problemFrom(name, error, fix), installed: false };
  }
}
