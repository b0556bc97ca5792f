import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Entity } from '@bite/host';
import type { Text } from '../text/document.ts';
import type { Catalog } from './catalog.ts';

export type StoredText = Text & Pick<Entity, 'id' | 'updated' | 'extra'>;

export interface TextRow {
  doc: number;
  head: string;
  body: string | Uint8Array;
}

type Head = [id: string, title: string, people: string[], bodyLength: number, rest: Pick<Entity, 'updated' | 'extra'>];

const MOST = { title: 2000, person: 400, people: 200, body: 1_000_000, quoted: 100_000 };
/** Inflating every hit would be a sixth of a search, so only the few texts that are this long are compressed. */
const COMPRESS_FROM = 20_000;

/** SQLite ends a string at a NUL, and UTF-8 has no half characters. */
const storable = (text: string, most: number): string => text.slice(0, most).replaceAll('\0', ' ').toWellFormed();

export function textOf(entity: Entity): StoredText {
  return {
    id: entity.id,
    title: storable(entity.title, MOST.title),
    people: entity.people.slice(0, MOST.people).map((person) => storable(person, MOST.person)),
    body: storable(entity.body, MOST.body),
    quoted: storable(entity.quoted ?? '', MOST.quoted),
    updated: entity.updated,
    extra: entity.extra,
  };
}

export const packHead = ({ id, title, people, body, updated, extra }: StoredText): string =>
  JSON.stringify([id, title, people, body.length, { updated, extra }]);

export function packBody({ body, quoted }: Text): TextRow['body'] {
  const whole = body + quoted;
  return whole.length < COMPRESS_FROM ? whole : deflateRawSync(whole, { level: 1 });
}

export function unpack(row: Omit<TextRow, 'doc'>): StoredText {
  const [id, title, people, bodyLength, { updated, extra }] = JSON.parse(row.head) as Head;
  const whole = typeof row.body === 'string' ? row.body : inflateRawSync(row.body).toString();
  return { id, title, people, body: whole.slice(0, bodyLength), quoted: whole.slice(bodyLength), updated, extra };
}

export function readText(catalog: Catalog, doc: number): StoredText | undefined {
  const [row] = catalog.all<TextRow>('SELECT head, body FROM texts WHERE doc = ?', doc);
  return row && unpack(row);
}
