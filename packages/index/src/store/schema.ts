/** The catalog's format. An item gets a new `doc` number whenever its text changes, and none is used twice. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE sources (
    source INTEGER PRIMARY KEY, app TEXT NOT NULL, route TEXT NOT NULL,
    cursor TEXT, restart INTEGER NOT NULL DEFAULT 1, policy TEXT NOT NULL DEFAULT '', noBody INTEGER NOT NULL DEFAULT 0,
    crawledAt INTEGER, backlog INTEGER NOT NULL DEFAULT 0, remaining INTEGER, damaged INTEGER NOT NULL DEFAULT 0,
    stopped TEXT, retryAt INTEGER NOT NULL DEFAULT 0,
    UNIQUE (app, route)
  );

  -- Each combination of account and containers, once.
  CREATE TABLE placings (
    placing INTEGER PRIMARY KEY, source INTEGER NOT NULL, account TEXT NOT NULL, containers TEXT NOT NULL,
    UNIQUE (source, account, containers)
  );

  -- A forgotten item keeps its row here, with no doc, so that no crawl loads it again.
  CREATE TABLE stamps (
    source INTEGER, id TEXT, stamp TEXT NOT NULL, doc INTEGER, PRIMARY KEY (source, id)
  ) WITHOUT ROWID;

  -- Only small numbers, so that filtering thousands of matches touches few pages.
  CREATE TABLE items (
    doc INTEGER PRIMARY KEY AUTOINCREMENT, source INTEGER NOT NULL, placing INTEGER NOT NULL, date INTEGER,
    unread INTEGER, flagged INTEGER, junk INTEGER, completed INTEGER,
    discarded INTEGER NOT NULL, bodyMissing INTEGER NOT NULL, size INTEGER NOT NULL
  );
  CREATE INDEX items_by_source ON items (source);
  CREATE INDEX items_by_date ON items (date);
  CREATE INDEX items_without_body ON items (source) WHERE bodyMissing;

  CREATE TABLE texts (doc INTEGER PRIMARY KEY, head TEXT NOT NULL, body NOT NULL);

  -- A segment is a LanceDB table that never changes, for the docs from first to last.
  CREATE TABLE segments (
    name TEXT PRIMARY KEY, first INTEGER NOT NULL, last INTEGER NOT NULL, docs INTEGER NOT NULL,
    size INTEGER NOT NULL, builtAt INTEGER NOT NULL, dead INTEGER NOT NULL, broken INTEGER NOT NULL DEFAULT 0
  );
  CREATE TABLE segment_maps (name TEXT PRIMARY KEY, map BLOB NOT NULL);

  CREATE TRIGGER item_deleted AFTER DELETE ON items BEGIN
    DELETE FROM texts WHERE doc = old.doc;
    UPDATE segments SET dead = dead + 1 WHERE old.doc BETWEEN first AND last;
  END;
  CREATE TRIGGER segment_deleted AFTER DELETE ON segments BEGIN
    DELETE FROM segment_maps WHERE name = old.name;
  END;

  -- Each row asks upkeep to clear the disk of what was deleted before it.
  CREATE TABLE erasures (erasure INTEGER PRIMARY KEY AUTOINCREMENT, at INTEGER NOT NULL);
  CREATE TABLE problems (at INTEGER NOT NULL, message TEXT NOT NULL, damage INTEGER NOT NULL);
  `,
  `
  ALTER TABLE sources ADD COLUMN failures INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE written (source INTEGER, item TEXT, PRIMARY KEY (source, item)) WITHOUT ROWID;
  `,
];
