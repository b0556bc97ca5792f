const wrapped = (name: string): string => `_$!<${name}>!$_`;

/** Apple's own labels, which Contacts translates, by the word that bite shows and takes. */
const BUILT_IN: ReadonlyMap<string, string> = new Map([
  ...['Home', 'Work', 'School', 'Other', 'Mobile', 'Main', 'Pager', 'HomePage'].map(
    (name) => [name.toLowerCase(), wrapped(name)] as const,
  ),
  ...['Home', 'Work', 'Other'].map((name) => [`${name.toLowerCase()} fax`, wrapped(`${name}FAX`)] as const),
  ['iphone', 'iPhone'],
  ['icloud', 'iCloud'],
]);

export const toAppleLabel = (label: string): string => BUILT_IN.get(label.toLowerCase()) ?? label;

export const fromAppleLabel = (label: string | undefined): string | undefined =>
  label?.replace(/^_\$!<(.+)>!\$_$/, (_all, name: string) => name.replace(/FAX$/, ' fax').toLowerCase());
