export type * from './jxa.ts';

/** A failure with one of bite's own error codes. */
export class ScriptError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export const NO_SUCH_OBJECT = -1728;
export const INVALID_INDEX = -1719;

/** The Apple Event error number of what was thrown. Messages are localised, so go by this. */
export function errorNumber(thrown: unknown): number | undefined {
  const number = (thrown as { errorNumber?: unknown } | null | undefined)?.errorNumber;
  return typeof number === 'number' ? number : undefined;
}

/** Undefined if the object does not exist. Any other failure, such as a refused permission, is thrown. */
export function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (thrown) {
    const number = errorNumber(thrown);
    if (number === NO_SUCH_OBJECT || number === INVALID_INDEX) return undefined;
    throw thrown;
  }
}

/**
 * Makes the `dispatch` that a `*.osa.ts` file exports. Each handler is named after the verb of its
 * method, is synchronous, and returns JSON.
 */
export function dispatcher(handlers: Readonly<Record<string, (params: never) => unknown>>): (json: string) => string {
  return (json) => {
    try {
      const { method, params } = JSON.parse(json) as { method: string; params: never };
      const handler = Object.keys(handlers).includes(method) ? handlers[method] : undefined;
      if (!handler) throw new ScriptError('internal', `The script has no handler "${method}".`);
      return JSON.stringify({ result: handler(params) ?? {} });
    } catch (thrown) {
      const message = thrown instanceof Error ? thrown.message : String(thrown);
      const cause = thrown instanceof ScriptError ? { code: thrown.code } : { number: errorNumber(thrown) };
      return JSON.stringify({ error: { ...cause, message } });
    }
  };
}
