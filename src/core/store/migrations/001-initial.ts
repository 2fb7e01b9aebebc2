/** Released: its text is pinned by a test, and must not change. */
export const INITIAL_SCHEMA = `
  CREATE TABLE audits (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL CHECK (state IN ('running', 'stopped', 'complete')),
    facts TEXT NOT NULL
  ) STRICT;

  CREATE TABLE entries (
    audit INTEGER NOT NULL,
    row INTEGER NOT NULL,
    key TEXT NOT NULL,
    title TEXT NOT NULL,
    site TEXT NOT NULL,
    username TEXT NOT NULL,
    folder TEXT NOT NULL,
    state TEXT NOT NULL,
    has_one_time_code INTEGER NOT NULL,
    password_changed_at TEXT,
    PRIMARY KEY (audit, row)
  ) STRICT, WITHOUT ROWID;

  -- Fingerprints have no index: they are random, and keeping one up would slow large imports out of proportion.
  -- One integer key makes a million rows far quicker to write than the pair (audit, number) would.
  CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    audit INTEGER AS (id >> 32),
    number INTEGER AS (id & 0xffffffff),
    verdict INTEGER NOT NULL,
    findings INTEGER NOT NULL,
    label TEXT NOT NULL,
    reference TEXT,
    last4 TEXT,
    brand TEXT,
    kind TEXT NOT NULL,
    owed INTEGER NOT NULL,
    card_lookup INTEGER,
    full_number INTEGER,
    file INTEGER NOT NULL,
    row INTEGER NOT NULL,
    reason TEXT,
    source TEXT,
    fingerprint BLOB,
    key TEXT,
    coincidence REAL,
    strength INTEGER,
    weakness TEXT,
    commonness TEXT,
    meets INTEGER,
    reuse_group INTEGER,
    similar_group INTEGER
  ) STRICT;
  -- It leaves out the bulk of a large audit, which a scan meets at once: rows not found, and cards awaiting a reply.
  CREATE INDEX items_by_verdict ON items (audit, verdict) WHERE verdict != 4 AND card_lookup IS NULL;

  CREATE TABLE address_links (
    audit INTEGER NOT NULL,
    row INTEGER NOT NULL,
    item INTEGER NOT NULL,
    PRIMARY KEY (audit, row, item)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE sealed_lookups (
    audit INTEGER NOT NULL,
    item INTEGER NOT NULL,
    sealed BLOB NOT NULL,
    PRIMARY KEY (audit, item)
  ) STRICT, WITHOUT ROWID;

  -- Card look-ups that were answered but not yet applied to their cards. A look-up is a serial number, not a prefix.
  CREATE TABLE card_answers (
    audit INTEGER NOT NULL,
    card_lookup INTEGER NOT NULL,
    PRIMARY KEY (audit, card_lookup)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE item_exposures (
    audit INTEGER NOT NULL,
    item INTEGER NOT NULL,
    exposure TEXT NOT NULL,
    PRIMARY KEY (audit, item, exposure)
  ) STRICT, WITHOUT ROWID;

  -- Each audit has its own copy, so that what it said does not change with the cache.
  CREATE TABLE audit_exposures (
    audit INTEGER NOT NULL,
    id TEXT NOT NULL,
    items INTEGER NOT NULL,
    record TEXT,
    fetched_at TEXT,
    PRIMARY KEY (audit, id)
  ) STRICT;

  CREATE TABLE exposure_cache (
    demo INTEGER NOT NULL,
    id TEXT NOT NULL,
    service TEXT NOT NULL,
    record TEXT NOT NULL,
    fetched_at TEXT NOT NULL,
    PRIMARY KEY (demo, id)
  ) STRICT;

  CREATE TABLE domain_listings (
    demo INTEGER PRIMARY KEY,
    domains TEXT NOT NULL,
    fetched_at TEXT NOT NULL
  ) STRICT;

  -- Marks and decisions outlive audits, so their targets are digests and not names.
  CREATE TABLE marks (
    demo INTEGER NOT NULL,
    target TEXT NOT NULL,
    marks TEXT NOT NULL,
    PRIMARY KEY (demo, target)
  ) STRICT;

  CREATE TABLE decisions (
    demo INTEGER NOT NULL,
    target TEXT NOT NULL,
    audit INTEGER NOT NULL,
    decision TEXT,
    PRIMARY KEY (demo, target, audit)
  ) STRICT;

  CREATE TABLE activity (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    at TEXT NOT NULL,
    who TEXT NOT NULL,
    kind TEXT NOT NULL,
    audit_id TEXT,
    detail TEXT NOT NULL
  ) STRICT;

  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
  `;
