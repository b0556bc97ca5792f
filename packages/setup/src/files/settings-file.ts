import { lstatSync, readFileSync, statSync } from 'node:fs';
import { BiteError, type Fields } from '@bite/host';
import { type Format, isTable, type KeyPath, type Leaf, valueAt } from './format.ts';
import { replaceFile } from './replace-file.ts';

const BYTE_ORDER_MARK = '\uFEFF';
const MAX_BYTES = 64 * 1024 * 1024;

export const backupOf = (path: string): string => `${path}.bite-bak`;

/** Equal for data that differs only in the order of keys, or in tables that hold nothing. */
function leaves(value: unknown, path: KeyPath = []): string[] {
  if (isTable(value)) return Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...path, key]));
  return [JSON.stringify([...path, value], (_, part: unknown) => (typeof part === 'bigint' ? String(part) : part))];
}

/** A file that belongs to a person. Its comments, order, layout and mode outlast our changes. */
export class SettingsFile {
  readonly path: string;
  readonly #format: Format;
  readonly #original: string;
  #text: string;
  #data: Fields;

  /** A file that does not exist reads as empty. */
  constructor(path: string, format: Format) {
    this.path = path;
    this.#format = format;
    try {
      this.#original = read(path);
      this.#text = this.#original.slice(this.#mark.length);
      this.#data = format.parse(this.#text);
    } catch (error) {
      throw this.#refusal(`it cannot be read: ${BiteError.from(error).message}`);
    }
  }

  get text(): string {
    return this.#text;
  }

  get changed(): boolean {
    return this.#mark + this.#text !== this.#original;
  }

  get(path: KeyPath): unknown {
    return valueAt(this.#data, path);
  }

  set(path: KeyPath, value: Leaf): void {
    if (leaves(this.get(path)).join() === leaves(value).join()) return;
    const blocker = path.findIndex((_, length) => {
      const parent = this.get(path.slice(0, length));
      return parent !== undefined && !isTable(parent);
    });
    if (blocker > 0) throw this.#refusal(`"${path.slice(0, blocker).join('.')}" holds a value where keys belong`);
    this.#change(path, leaves(value, path), () => this.#format.set(this.#text, path, value));
  }

  remove(path: KeyPath): void {
    if (this.get(path) !== undefined) this.#change(path, [], () => this.#format.remove(this.#text, path));
  }

  /** The backup holds the file as it was just before. */
  save({ backup }: { backup: boolean }): void {
    if (!this.changed) return;
    try {
      if (read(this.path) !== this.#original) throw new Error('another program has just changed it');
      if (backup && this.#original) replaceFile(backupOf(this.path), this.#original);
      replaceFile(this.path, this.#mark + this.#text);
    } catch (error) {
      throw this.#refusal(`it cannot be written: ${BiteError.from(error).message}`);
    }
  }

  get #mark(): string {
    return this.#original.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  }

  /** Takes the edit only if, read again, the file differs at `path` alone and holds `wanted` there. */
  #change(path: KeyPath, wanted: readonly string[], edit: () => string): void {
    const replaced = new Set(leaves(this.get(path), path));
    const expected = [...leaves(this.#data).filter((leaf) => !replaced.has(leaf)), ...wanted];
    try {
      const text = edit();
      const data = this.#format.parse(text);
      if (leaves(data).sort().join() !== expected.sort().join()) throw new Error('a key may be there twice');
      [this.#text, this.#data] = [text, data];
    } catch (error) {
      throw this.#refusal(`"${path.join('.')}" cannot be changed safely: ${BiteError.from(error).message}`);
    }
  }

  #refusal(why: string): BiteError {
    return new BiteError('config_error', `${this.path} was left as it is, because ${why}.`, {
      fix: 'Mend that in the file, then try again.',
    });
  }
}

function read(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats && lstatSync(path, { throwIfNoEntry: false })) throw new Error('it links to a file that is missing');
  if (!stats) return '';
  if (!stats.isFile() || stats.size > MAX_BYTES) throw new Error(`it is not a file of at most ${MAX_BYTES >> 20} MB`);
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
}
