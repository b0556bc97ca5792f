import { nameKey } from '@bite/host';

export const isEmail = (text: string): boolean => /^[^\s@<>;,]+@[^\s@<>;,.]+(?:\.[^\s@<>;,.]+)+$/.test(text);

/** Tells whether a stored handle is one of these numbers or addresses, however they are written. */
export async function handleMatcher(wanted: readonly string[]): Promise<(handle: string) => boolean> {
  const exact = new Set(wanted.map(nameKey));
  const numbers = wanted.filter((text) => !isEmail(text) && /\p{Nd}/u.test(text));
  if (numbers.length === 0) return (handle) => exact.has(nameKey(handle));
  const { phoneKey, samePhone } = await import('@bite/kit/phone');
  const keyed = numbers.flatMap((number) => {
    const key = phoneKey(number);
    return key ? [{ number, key }] : [];
  });
  // Stored numbers are plain digits, so their ending spares parsing thousands of them.
  return (handle) =>
    exact.has(nameKey(handle)) ||
    keyed.some(({ number, key }) => handle.replace(/\D/g, '').endsWith(key) && samePhone(number, handle));
}
