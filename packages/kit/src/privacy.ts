/** A list under Privacy & Security in System Settings. */
export interface Pane {
  /** Where to find it, as System Settings spells it. */
  path: string;
  link: string;
}

const pane = (title: string, anchor: string = title): Pane => ({
  path: `System Settings > Privacy & Security > ${title}`,
  link: `x-apple.systempreferences:com.apple.preference.security?Privacy_${anchor}`,
});

export const FULL_DISK_ACCESS: Pane = pane('Full Disk Access', 'AllFiles');

const OWN_PANES = new Map([
  ['calendar', 'Calendars'],
  ['reminders', 'Reminders'],
  ['contacts', 'Contacts'],
]);

/** Where the helper's grant for an app is. An app without a list of its own is scripted. */
export const paneOf = (app: string): Pane => pane(OWN_PANES.get(app) ?? 'Automation');

export const howToGrant = (program: string, { path, link }: Pane): string =>
  `Turn on ${program} in ${path}: open "${link}"`;
