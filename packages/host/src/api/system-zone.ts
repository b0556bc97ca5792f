import { readlinkSync } from 'node:fs';

let link: string | undefined;
let name: string | undefined;
let namedFor: string | undefined;

function zoneLink(): string | undefined {
  try {
    return readlinkSync('/etc/localtime');
  } catch {
    return undefined;
  }
}

/** Node reads the system's zone once. This makes it look again if the Mac has changed zone since the last call. */
export function followSystemZone(): void {
  const current = zoneLink();
  if (current === link || process.env.TZ !== undefined) return;
  link = current;
  name = undefined;
  // Any change to TZ, even deleting it when it is not set, drops Node's cached zone.
  delete process.env.TZ;
}

/** The IANA name of the local zone. */
export function localZone(): string {
  if (name === undefined || namedFor !== process.env.TZ) {
    namedFor = process.env.TZ;
    name = new Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC';
  }
  return name;
}
