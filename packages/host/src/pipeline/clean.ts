// oxlint-disable no-control-regex

/** Control characters but tab and line feed, and the surrogates that tag characters and broken text are made of. */
const SUSPECT = /[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]/;
const TERMINAL_ESCAPE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))/g;
const INVISIBLE = /[\0-\x08\x0e-\x1f\x7f-\x9f\u{e0000}-\u{e007f}]/gu;
const LINE_BREAK = /\r\n?|[\v\f\x85]/g;

/** Removes what could command a terminal or speak to a model unseen. Joiners and direction marks stay. */
export const cleanText = (text: string): string =>
  SUSPECT.test(text)
    ? text.toWellFormed().replace(TERMINAL_ESCAPE, '').replace(LINE_BREAK, '\n').replace(INVISIBLE, '')
    : text;

export const holdsInvisible = (text: string): boolean => text.search(INVISIBLE) >= 0;

/** Cleans every string in a JSON value. What needs no change is not copied. */
export function clean<T>(value: T): T {
  if (typeof value === 'string') return cleanText(value) as T;
  if (typeof value !== 'object' || value === null) return value;
  let copy: T | undefined;
  for (const key in value) {
    const cleaned = clean(value[key]);
    if (cleaned === value[key]) continue;
    copy ??= (Array.isArray(value) ? [...value] : { ...value }) as T;
    copy[key] = cleaned;
  }
  return copy ?? value;
}
