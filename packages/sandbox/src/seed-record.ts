import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { BiteError } from '@bite/host';
import { seedRecord } from './layout.ts';

const FORMAT_VERSION = 1;

/** The apps whose data is complete. */
export function seededApps(stateDir: string): readonly string[] {
  const path = seedRecord(stateDir);
  if (!existsSync(path)) return [];
  const { version, apps } = JSON.parse(readFileSync(path, 'utf8')) as { version: number; apps: string[] };
  if (version === FORMAT_VERSION) return apps;
  throw new BiteError('newer_format', 'This sandbox was made by another version of bite.', {
    fix: `Upgrade bite, or delete ${stateDir}.`,
  });
}

export function recordSeeded(stateDir: string, apps: readonly string[]): void {
  const path = seedRecord(stateDir);
  writeFileSync(`${path}.new`, JSON.stringify({ version: FORMAT_VERSION, apps }));
  renameSync(`${path}.new`, path);
}
