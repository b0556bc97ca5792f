// A block of headers is kept one character to a byte, and only the fields that are asked for are decoded.

const FOLD = /\r?\n(?=[ \t])/g;
/** Some programs leave out the semicolon before it. */
const PARAMETER = /[;\s]([^\s=;]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*))/g;
const MESSAGE_ID = /<([^<>\s]+)>/g;

const patterns = new Map<string, RegExp>();

/** The first field of that name, unfolded but not decoded. Empty if there is none. */
export function rawField(head: string, name: string): string {
  const pattern = patterns.get(name) ?? new RegExp(`(?:^|\\n)${name}[ \\t]*:(.*(?:\\r?\\n[ \\t].*)*)`, 'i');
  patterns.set(name, pattern);
  return pattern.exec(head)?.[1]?.replace(FOLD, '').trim() ?? '';
}

/** Without their angle brackets. */
export const parseMessageIds = (raw: string): string[] => Array.from(raw.matchAll(MESSAGE_ID), ([, id = '']) => id);

export function messageIdOf(head: string): string | undefined {
  const raw = rawField(head, 'message-id');
  return parseMessageIds(raw)[0] ?? (raw || undefined);
}

/** What comes before a field's parameters, in lower case. */
export const mainValue = (raw: string): string => (/^[^;\s(]*/.exec(raw)?.[0] ?? '').toLowerCase();

export function parametersOf(raw: string): [name: string, value: string][] {
  const parameters: [string, string][] = [];
  for (let match = PARAMETER.exec(raw); match; match = PARAMETER.exec(raw)) {
    const [, name = '', quoted, bare = ''] = match;
    parameters.push([name.toLowerCase(), quoted?.replace(/\\(.)/g, '$1') ?? bare.trim()]);
  }
  return parameters;
}

export const rawParameter = (raw: string, wanted: string): string | undefined =>
  parametersOf(raw).find(([name]) => name === wanted)?.[1];
