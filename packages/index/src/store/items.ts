import type { Entity } from '@bite/host';
import type { Text } from '../text/document.ts';
import type { Catalog } from './catalog.ts';
import { packBody, packHead, readText, textOf } from './texts.ts';

const ATTRIBUTES = 'placing, date, unread, flagged, junk, completed, discarded, bodyMissing';

const flag = (value: boolean | undefined): number | null => (value === undefined ? null : Number(value));

const sameText = (one: Text, other: Text | undefined): boolean =>
  one.body === other?.body &&
  one.title === other.title &&
  one.quoted === other.quoted &&
  one.people.join('\n') === other.people.join('\n');

/** Changes the items of one source, inside one write. */
export class ItemWriter {
  readonly #catalog: Catalog;
  readonly #source: number;
  readonly #placings = new Map<string, number>();

  constructor(catalog: Catalog, source: number) {
    this.#catalog = catalog;
    this.#source = source;
  }

  /** A mark or a move keeps the item's doc number, and so its place in a segment. */
  put(entity: Entity): void {
    const catalog = this.#catalog;
    const text = textOf(entity);
    const attributes = [
      this.#placing(entity),
      entity.date !== undefined && Math.abs(entity.date) < 8e15 ? Math.round(entity.date) : null,
      ...[entity.unread, entity.flagged, entity.junk, entity.completed].map(flag),
      Number(entity.discarded ?? false),
      Number(entity.bodyMissing ?? false),
    ];
    let doc = this.#docOf(entity.id);
    if (doc && sameText(text, readText(catalog, doc))) {
      catalog.sql(`UPDATE items SET (${ATTRIBUTES}) = (?,?,?,?,?,?,?,?) WHERE doc = ?`).run(...attributes, doc);
      catalog.sql('UPDATE texts SET head = ? WHERE doc = ?').run(packHead(text), doc);
    } else {
      if (doc) catalog.sql('DELETE FROM items WHERE doc = ?').run(doc);
      const head = packHead(text);
      const inserted = catalog
        .sql(`INSERT INTO items (${ATTRIBUTES}, source, size) VALUES (?,?,?,?,?,?,?,?,?,?)`)
        .run(...attributes, this.#source, head.length + text.body.length + text.quoted.length);
      doc = Number(inserted.lastInsertRowid);
      catalog.sql('INSERT INTO texts VALUES (?, ?, ?)').run(doc, head, packBody(text));
    }
    this.#stamp(entity, doc);
  }

  /** Notes that the item was seen, and keeps nothing of it. */
  skip(entity: Entity): void {
    this.remove(entity.id);
    this.#stamp(entity, null);
  }

  remove(id: string): void {
    this.#catalog.sql('DELETE FROM items WHERE doc = ?').run(this.#docOf(id) ?? null);
    this.#catalog.sql('DELETE FROM stamps WHERE source = ? AND id = ?').run(this.#source, id);
  }

  #docOf(id: string): number | null | undefined {
    return this.#catalog.value('SELECT doc FROM stamps WHERE source = ? AND id = ?', this.#source, id);
  }

  #stamp({ id, stamp }: Entity, doc: number | null): void {
    this.#catalog.sql('INSERT OR REPLACE INTO stamps VALUES (?, ?, ?, ?)').run(this.#source, id, stamp, doc);
  }

  #placing({ account = '', containers }: Entity): number {
    const list = JSON.stringify(containers);
    let placing = this.#placings.get(account + list);
    if (placing === undefined) {
      placing = this.#catalog.value<number>(
        `INSERT INTO placings (source, account, containers) VALUES (?, ?, ?)
         ON CONFLICT DO UPDATE SET source = source RETURNING placing`,
        this.#source,
        account,
        list,
      );
      this.#placings.set(account + list, placing);
    }
    return placing;
  }
}
