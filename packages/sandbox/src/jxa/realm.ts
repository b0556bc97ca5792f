import { isDate } from 'node:util/types';
import { type Context, createContext, runInContext, type Script } from 'node:vm';
import { type Argument, appleEventError } from './model.ts';
import type { Reference } from './references.ts';

type Builtins = Pick<typeof globalThis, 'Array' | 'Date' | 'Error'>;

/** A script's own world, and the way that values cross into and out of it. */
export class Realm {
  /** What each specifier addresses. */
  readonly references = new WeakMap<object, Reference>();
  readonly #paths = new WeakMap<object, string>();
  // With a queue of its own that nothing drains, a promise's callbacks never run, as under OSA.
  readonly #context: Context = createContext({}, { microtaskMode: 'afterEvaluate' });
  readonly #builtins = runInContext(
    'delete globalThis.Promise; console = { log() {} }; ({ Array, Date, Error })',
    this.#context,
  ) as Builtins;

  load(script: Script, globals: Readonly<Record<string, unknown>>): void {
    Object.assign(this.#context, globals, { Path: (path: string) => this.#path(path) });
    script.runInContext(this.#context);
  }

  handler(name: string): unknown {
    return this.#context[name];
  }

  error(number: number, message: string): Error {
    return Object.assign(new this.#builtins.Error(message), { errorNumber: number });
  }

  /** Makes a value the script's own, with `object` for each item if it is of a class. */
  toScript(value: unknown, object?: (item: unknown) => unknown): unknown {
    if (value == null) return null;
    if (Array.isArray(value)) return this.#builtins.Array.from(value, (item) => this.toScript(item, object));
    if (object) return object(value);
    if (isDate(value)) return new this.#builtins.Date(Math.floor(value.getTime() / 1000) * 1000);
    return typeof value === 'object' ? this.#path((value as { path: string }).path) : value;
  }

  fromScript(value: unknown): Argument {
    const reference = this.references.get(value as object);
    const type = this.#typeOf(value, reference);
    const read = <T>(wanted: string, get: () => unknown = () => value): T => {
      if (type === wanted) return get() as T;
      throw type === 'absent'
        ? appleEventError(-1701, 'Some parameter is missing.')
        : appleEventError(-1700, `Can't convert ${type} to ${wanted}.`);
    };
    return {
      type,
      text: () => read('text'),
      number: () => read('number'),
      boolean: () => read('boolean'),
      date: () => read('date', () => new Date(value as Date)),
      file: () => read('file', () => this.#paths.get(value as object)),
      object: (className) => read(className, () => reference?.resolve()),
    };
  }

  #typeOf(value: unknown, reference: Reference | undefined): string {
    if (reference) return reference.depth > 0 ? 'list' : (reference.className ?? 'specifier');
    if (value == null) return 'absent';
    if (this.#paths.has(value)) return 'file';
    if (isDate(value)) return 'date';
    if (Array.isArray(value)) return 'list';
    return typeof value === 'string' ? 'text' : typeof value;
  }

  #path(path: string): object {
    const file = { toString: () => path };
    this.#paths.set(file, path);
    return file;
  }
}
