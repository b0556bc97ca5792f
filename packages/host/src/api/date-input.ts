import * as z from 'zod';

const ISO_DATE =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T ](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?:Z|[+-](?:[01]\d|2[0-3]):?[0-5]\d)?)?$/;

/** `Date` alone would take 30 February for 2 March. */
export function isIsoDate(text: string): boolean {
  const [, year, month, day] = (ISO_DATE.exec(text) ?? []).map(Number);
  if (year === undefined || month === undefined || day === undefined) return false;
  return new Date(Date.UTC(year, month - 1, day)).getUTCMonth() === month - 1;
}

/** A day or a time in ISO 8601, kept as text. For a parameter of this type the CLI also takes relaxed forms. */
export const dateInput: z.ZodString = z
  .string()
  .refine(isIsoDate, 'expected an ISO 8601 date that exists, such as 2030-05-17 or 2030-05-17T09:30');

/** True for `dateInput` and for copies of it that were given a description. */
export const isDateInput = (schema: z.core.$ZodType): boolean =>
  schema._zod.def.checks?.some((check) => check === dateInput.def.checks?.[0]) ?? false;
