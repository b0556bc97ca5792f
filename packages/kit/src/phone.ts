// Loads libphonenumber-js and its metadata: reach this module by `await import()`.
import { parseDigits, parseIncompletePhoneNumber, parsePhoneNumberFromString } from 'libphonenumber-js/min';

const MOST_CHARACTERS = 64;
const FEWEST_DIGITS = 3;
/** Enough to tell numbers apart, and few enough to leave out a trunk prefix such as America's 1 or Russia's 8. */
const KEY_DIGITS = 10;
/** Cards copied from Apple's apps carry invisible direction marks round a number. */
const NUMBER = /^(?:tel:)?([\p{Nd}\p{Pd}\p{Cf}\s+＋()（）./]+?)(?:(?:[,;#]|x|ext\.?|;ext=)[\s,]*\d+#?)?$/iu;
const EXIT_CODE = /^(?:00|011)(?=[1-9]\d{7})/;

interface Phone {
  /** Absent where the number is written as it is dialled at home. */
  country?: string;
  national: string;
}

/** The digits and any plus, without an extension. Undefined for text that is no number. */
function dialledOf(text: string): string | undefined {
  const written = text.length <= MOST_CHARACTERS ? NUMBER.exec(text.trim())?.[1] : undefined;
  const dialled = parseIncompletePhoneNumber(written ?? '');
  return dialled.length >= FEWEST_DIGITS && /[1-9]/.test(dialled) ? dialled : undefined;
}

function readPhone(text: string): Phone | undefined {
  const dialled = dialledOf(text);
  if (!dialled) return undefined;
  const international = dialled.replace(EXIT_CODE, '+');
  const parsed = international.startsWith('+') ? parsePhoneNumberFromString(international) : undefined;
  const abroad = parsed && (dialled.startsWith('+') || parsed.isPossible()) ? parsed : undefined;
  const national = (abroad?.nationalNumber ?? dialled).replace(/^\+?0*/, '');
  return national ? { country: abroad?.countryCallingCode, national } : undefined;
}

/**
 * Digits that are equal for one number in any format, or undefined for text that is no number. The key has no
 * country, since a number saved without one does not say which it is; `samePhone` tells the rare twins apart.
 */
export const phoneKey = (text: string): string | undefined => readPhone(text)?.national.slice(-KEY_DIGITS);

/** Whether two texts are one number: their keys are equal, and they do not name different countries or areas. */
export function samePhone(one: string, other: string): boolean {
  // The usual case, and far cheaper than finding each one's country.
  const dialled = dialledOf(one);
  if (dialled && dialled === dialledOf(other)) return true;
  const [a, b] = [readPhone(one), readPhone(other)];
  if (!a || !b) return false;
  if (a.country && b.country) return a.country === b.country && a.national === b.national;
  return a.national.slice(-KEY_DIGITS) === b.national.slice(-KEY_DIGITS);
}

/** Equal for one email address in any case, and for one number in any format. */
export const handleKey = (handle: string): string => phoneKey(handle) ?? handle.trim().toLowerCase();

/** The number in E.164 form, if it is whole and says its country. One with an extension cannot take a text. */
export function internationalNumber(text: string): string | undefined {
  const parsed = readPhone(text) && parsePhoneNumberFromString(parseIncompletePhoneNumber(text));
  return parsed?.isPossible() && !/[,;#x]/i.test(text) ? parsed.number : undefined;
}

/** The digits as they are written, in any script, without an extension. Far cheaper than a key. */
export const digitsOf = (text: string): string => parseDigits(text.replace(/(?<=\p{Nd}\s?)(?:[,;#]|x|ext).*/isu, ''));
