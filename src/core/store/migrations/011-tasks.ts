// Makes room for tasks. The engine builds them from the stored audits when it finds `replay_from` set.
import type { Database } from 'better-sqlite3';

export function addTasks(db: Database): void {
  db.exec(`
    DROP TABLE sightings;
    ALTER TABLE series DROP COLUMN counts;
    ALTER TABLE series DROP COLUMN counted_from;
    ALTER TABLE series ADD COLUMN told_audit INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE series ADD COLUMN replay_from INTEGER;
    ALTER TABLE series ADD COLUMN replay_floor INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE series ADD COLUMN removed_files TEXT NOT NULL DEFAULT '[]';
    UPDATE series SET replay_from = 0, told_audit = (SELECT ifnull(max(number), 0) FROM audits);

    ALTER TABLE audits ADD COLUMN extent TEXT;
    ALTER TABLE audits ADD COLUMN news_after INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE audits ADD COLUMN applied INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE items ADD COLUMN found_at TEXT;
    ALTER TABLE entries ADD COLUMN minor TEXT;

    -- A row for each version of a task, which holds from one step of the workspace's history until another.
    CREATE TABLE tasks (
      version INTEGER PRIMARY KEY,
      series INTEGER NOT NULL,
      demo INTEGER NOT NULL,
      id INTEGER NOT NULL,
      step INTEGER NOT NULL,
      until_step INTEGER NOT NULL,
      subject TEXT NOT NULL,
      status TEXT,
      decided_until TEXT,
      has_decisions INTEGER NOT NULL,
      weight REAL NOT NULL,
      priority TEXT,
      due TEXT,
      new_in INTEGER NOT NULL,
      matches TEXT
    ) STRICT;
    CREATE INDEX tasks_by_id ON tasks (id, until_step);
    CREATE INDEX tasks_by_series ON tasks (series, demo, until_step);

    -- The rest of each version, apart so that counting and sorting read little.
    CREATE TABLE task_states (
      version INTEGER PRIMARY KEY,
      events TEXT NOT NULL,
      state TEXT NOT NULL
    ) STRICT;

    -- A file is named by the audit that read it, since its re-checks number their rows alike.
    CREATE TABLE task_rows (
      file INTEGER NOT NULL,
      is_entry INTEGER NOT NULL,
      number INTEGER NOT NULL,
      task INTEGER NOT NULL,
      step INTEGER NOT NULL,
      PRIMARY KEY (file, is_entry, number)
    ) STRICT, WITHOUT ROWID;
    CREATE UNIQUE INDEX task_rows_by_task ON task_rows (task, file);

    -- Only a password that was seen to change has a row.
    CREATE TABLE password_ages (
      file INTEGER NOT NULL,
      item INTEGER NOT NULL,
      earliest TEXT NOT NULL,
      latest TEXT NOT NULL,
      step INTEGER NOT NULL,
      PRIMARY KEY (file, item)
    ) STRICT, WITHOUT ROWID;

    CREATE TABLE mark_targets (
      file INTEGER NOT NULL,
      target TEXT NOT NULL,
      export_id TEXT,
      lasting TEXT NOT NULL,
      PRIMARY KEY (file, target)
    ) STRICT, WITHOUT ROWID;

    -- A card has a row for each customer that holds it. A password's customer is empty.
    CREATE TABLE exposed_secrets (
      demo INTEGER NOT NULL,
      fingerprint BLOB NOT NULL,
      customer TEXT NOT NULL,
      kind TEXT NOT NULL,
      last4 TEXT,
      brand TEXT,
      audit INTEGER NOT NULL,
      found_at TEXT NOT NULL,
      source TEXT,
      commonness TEXT,
      exposures TEXT NOT NULL,
      PRIMARY KEY (demo, fingerprint, customer)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX exposed_secrets_by_audit ON exposed_secrets (audit);
    INSERT OR IGNORE INTO exposed_secrets
    SELECT facts ->> 'demo', fingerprint, iif(key IS NULL, label, ''), kind, last4, brand, audits.number,
      facts ->> 'startedAt', source, commonness,
      (SELECT json_group_array(exposure) FROM item_exposures WHERE audit = audits.number AND item = items.number)
    FROM audits CROSS JOIN items INDEXED BY items_by_verdict ON items.audit = audits.number
    WHERE verdict = 0 AND verdict != 4 AND card_lookup IS NULL AND kind != 'email' AND fingerprint IS NOT NULL
    ORDER BY audits.number;

    -- Items that were not found, in the order of their answers, until the run ends and their own rows say so.
    CREATE TABLE items_not_found (
      audit INTEGER NOT NULL,
      item INTEGER NOT NULL,
      answered_by TEXT NOT NULL
    ) STRICT;

    CREATE TABLE intervals (
      series INTEGER NOT NULL,
      since TEXT NOT NULL,
      days INTEGER,
      PRIMARY KEY (series, since)
    ) STRICT, WITHOUT ROWID;

    -- Each decision or withdrawal, in order. It is on an item of a file, or else on a task that no row stands for.
    ALTER TABLE decisions RENAME TO old_decisions;
    CREATE TABLE decisions (
      number INTEGER PRIMARY KEY AUTOINCREMENT,
      series INTEGER NOT NULL,
      demo INTEGER NOT NULL,
      after_audit INTEGER NOT NULL,
      file INTEGER,
      item INTEGER,
      task INTEGER,
      record TEXT NOT NULL
    ) STRICT;
    CREATE INDEX decisions_by_series ON decisions (series, after_audit);`);
  listIntervals(db);
  listDecisions(db);
  db.exec('DROP TABLE old_decisions');
}

/** Only the log recalls when each interval was set. Where it cannot name the series, the present one stands alone. */
function listIntervals(db: Database): void {
  db.exec(`
    INSERT OR REPLACE INTO intervals
    SELECT series, substr(at, 1, 10), nullif(CAST(replace(substr(detail, 33), ',', '') AS INTEGER), 0)
    FROM activity JOIN audits ON audits.id = audit_id
    WHERE kind = 'series' AND detail LIKE 'The series'' interval was %' ORDER BY activity.number;

    INSERT OR REPLACE INTO intervals
    SELECT number, ifnull((SELECT max(since) FROM intervals WHERE series = series.number), ''), interval_days FROM series
    WHERE interval_days IS NOT (SELECT days FROM intervals WHERE series = series.number ORDER BY since DESC)`);
}

interface OldInput {
  kind: string;
  owner: string;
  reason: string;
  until: string | null;
  approver?: string;
  ticket?: string;
  decidedAt: string;
  decidedBy: string;
}

interface OldDecision extends OldInput {
  audit: number;
  newestAudit?: number;
  keyId: string;
  fingerprint: string | null;
  verdict: number;
  findings: number;
  exposureIds: string[];
  loginExposureIds?: string[];
  past?: (OldInput & { ended: string; endedAt: string; endedBy: string })[];
  withdrawn?: true;
}

/** By their stored codes and bits. */
const MATCHES = ['exposed', 'dictionary', 'possible'];
const FINDINGS =
  'reused weak similar insecure-url expired duplicate reconstructed sensitive-data test-card bad-check-digit stray-number too-many-digits'.split(
    ' ',
  );
/** These reasons come only with an exposure, and a decision lists the exposures that it covers. */
const FROM_EXPOSURES = ['malware', 'site-breached', 'address-exposed'];

/** An old row held a target's decision in one audit, with all those before it. Each becomes a row of its own. */
function listDecisions(db: Database): void {
  const rows = db
    .prepare<
      [],
      {
        series: number;
        demo: number;
        target: string;
        audit: number;
        file: number | null;
        decision: string | null;
      }
    >(
      `SELECT old.*, first_audit AS file FROM old_decisions AS old
      LEFT JOIN audits ON audits.number = old.audit ORDER BY old.audit`,
    )
    .all();
  const insert = db.prepare(
    'INSERT INTO decisions (series, demo, after_audit, file, record) VALUES (?, ?, ?, ?, ?)',
  );
  const addedBefore = db
    .prepare<[string], string>(`SELECT DISTINCT id FROM audit_exposures WHERE record ->> 'dateAdded' < ?`)
    .pluck();
  const listed = new Set<string>();

  for (const { series, demo, target, audit, file, decision } of rows) {
    const old = decision === null ? null : (JSON.parse(decision) as OldDecision);
    const add = (record: object, ...identity: unknown[]): void => {
      const key = JSON.stringify([series, demo, target, ...identity]);
      if (listed.has(key)) return;
      listed.add(key);
      const subject = { target, fingerprint: old?.fingerprint, keyId: old?.keyId ?? '' };
      insert.run(series, demo, audit, file, JSON.stringify({ ...subject, ...record }));
    };
    // Format 1 recorded neither when a decision was withdrawn, nor by whom.
    if (!old) {
      add({ input: null, at: '', by: '', covers: [], newestAudit: audit }, audit);
      continue;
    }
    // Nor did it list the exposures of a login's site and addresses: they are those that its audit shows.
    const coversRelated = !old.loginExposureIds && file !== null;
    const covers = [
      ...MATCHES.slice(old.verdict),
      ...FINDINGS.filter((_, bit) => old.findings & (1 << bit)),
      ...FROM_EXPOSURES,
      ...old.exposureIds,
      ...(old.loginExposureIds ?? (coversRelated ? [] : addedBefore.all(old.decidedAt))),
    ];
    const common = { covers, coversRelated, newestAudit: old.newestAudit ?? old.audit };
    const past = old.past ?? [];
    for (const [index, one] of [...past, ...(old.withdrawn ? [] : [old])].entries()) {
      const { kind, owner, reason, until, approver, ticket, decidedAt: at, decidedBy: by } = one;
      add({ ...common, input: { kind, owner, reason, until, approver, ticket }, at, by }, index, at);
      if ('ended' in one && one.ended === 'withdrawn')
        add({ ...common, input: null, at: one.endedAt, by: one.endedBy }, index, 'withdrawn', one.endedAt);
    }
  }
}
