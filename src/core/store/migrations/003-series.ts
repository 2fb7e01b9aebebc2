// Before this, audits were grouped by a name, and a mark or decision reached every audit that had its target.
import { hash } from 'node:crypto';
import type { Database } from 'better-sqlite3';

/** Rows of a later audit that are looked for in an earlier one. */
const SAMPLE_SIZE = 2000;

interface Audit {
  number: number;
  id: string;
  kind: string;
  source: string;
  demo: boolean;
  imported: boolean;
  keyId: string;
  startedAt: string;
  recheckOf: string | null;
  files: { name: string }[];
}

interface Series {
  number: number;
  kind: string;
  source: string;
  audits: Audit[];
}

export function addSeries(db: Database): void {
  db.exec(`
    CREATE TABLE series (
      number INTEGER PRIMARY KEY AUTOINCREMENT,
      kind TEXT NOT NULL,
      name TEXT NOT NULL,
      UNIQUE (kind, name)
    ) STRICT;

    ALTER TABLE audits ADD COLUMN series INTEGER;
    -- The audit that read the export, which for a re-check is an earlier one.
    ALTER TABLE audits ADD COLUMN first_audit INTEGER;
    CREATE INDEX audits_by_series ON audits (series);

    -- Marks and decisions can outlive audits, so their targets are digests and not names.
    ALTER TABLE marks RENAME TO old_marks;
    CREATE TABLE marks (
      series INTEGER NOT NULL,
      demo INTEGER NOT NULL,
      target TEXT NOT NULL,
      marks TEXT NOT NULL,
      to_review INTEGER NOT NULL DEFAULT 0,
      PRIMARY KEY (series, demo, target)
    ) STRICT;

    ALTER TABLE decisions RENAME TO old_decisions;
    CREATE TABLE decisions (
      series INTEGER NOT NULL,
      demo INTEGER NOT NULL,
      target TEXT NOT NULL,
      audit INTEGER NOT NULL,
      decision TEXT,
      PRIMARY KEY (series, demo, target, audit)
    ) STRICT;`);

  for (const series of groupAudits(db))
    for (const audit of series.audits) copyMarksAndDecisions(db, series.number, audit);
  db.exec(`
    UPDATE marks SET to_review = 1
    WHERE (demo, target) IN (SELECT demo, target FROM marks GROUP BY demo, target HAVING count(*) > 1)
      AND coalesce(marks ->> 'owner', marks ->> 'critical', marks ->> 'inScope') IS NOT NULL;
    DROP TABLE old_marks;
    DROP TABLE old_decisions;`);
}

/** Each old name becomes a series. Where the name came from a file's, exports that share nothing are parted. */
function groupAudits(db: Database): Series[] {
  const audits = db
    .prepare<[], { number: number; id: string; facts: string }>(
      'SELECT number, id, facts FROM audits ORDER BY number',
    )
    .all()
    .map(({ facts, ...row }) => ({ ...(JSON.parse(facts) as Audit), ...row }));
  const all: Series[] = [];
  for (const audit of audits) {
    const origin = audit.recheckOf ?? audit.id;
    const first = audits.find((other) => (other.recheckOf ?? other.id) === origin) ?? audit;
    const namesakes = all.filter(({ kind, source }) => kind === audit.kind && source === audit.source);
    const series =
      namesakes.findLast((other) =>
        first === audit
          ? !isNamedAfterFile(audit) || other.audits.some((old) => mayBeRelated(db, old, audit))
          : other.audits.includes(first),
      ) ?? newSeries(db, all, audit, namesakes.length > 0 ? audits : []);
    series.audits.push(audit);
    db.prepare(
      `UPDATE audits SET series = ?, first_audit = ?, facts = json_remove(
        json_set(facts, '$.readAt', ?, '$.identity', NULL, '$.awaitsSeries', json('false')), '$.source') WHERE number = ?`,
    ).run(series.number, first.number, first.startedAt, audit.number);
  }
  return all;
}

/** The name is numbered where it is that of one of `namesakes`, or of a series made before. */
function newSeries(db: Database, all: Series[], { kind, source }: Audit, namesakes: Audit[]): Series {
  const taken = db.prepare<[string], string>('SELECT name FROM series WHERE kind = ?').pluck().all(kind);
  taken.push(...namesakes.map((audit) => audit.source));
  let name = source;
  for (let count = 2; taken.includes(name); count++) name = `${source} (${count})`;
  const { lastInsertRowid } = db.prepare('INSERT INTO series (kind, name) VALUES (?, ?)').run(kind, name);
  const series = { number: Number(lastInsertRowid), kind, source, audits: [] };
  all.push(series);
  return series;
}

/** A name made from a file's held only that name's words, in lower case. */
function isNamedAfterFile({ source, files }: Audit): boolean {
  const fileName = files[0]?.name.toLowerCase().replace(/\d{2,}/g, '') ?? '';
  return source === 'unnamed' || source.split(' ').every((word) => fileName.includes(word));
}

function itemsOf(audit: number): string {
  return `id BETWEEN ${audit} << 32 AND (${audit} << 32) + 0xffffffff`;
}

/** False only when the two can be compared, and share no row. */
function mayBeRelated(db: Database, earlier: Audit, later: Audit): boolean {
  if (!earlier.imported || !later.imported) return true;
  const share = (value: string, rows: (audit: number) => string): boolean | undefined => {
    const count =
      db
        .prepare<[], number>(`SELECT count(${value}) FROM ${rows(later.number)}`)
        .pluck()
        .get() ?? 0;
    if (count === 0) return undefined;
    const sample = `SELECT ${value} FROM ${rows(later.number)} AND row % ${Math.ceil(count / SAMPLE_SIZE)} = 0`;
    return (
      db.prepare(`SELECT 1 FROM ${rows(earlier.number)} AND ${value} IN (${sample})`).get() !== undefined
    );
  };
  const entries = (audit: number): string =>
    `entries WHERE audit = ${audit} AND site || username || title != ''`;
  const items = (audit: number): string => `items WHERE ${itemsOf(audit)}`;
  const answers =
    later.kind === 'vault'
      ? [share('key', entries), share('json_array(site, username, title)', entries)]
      : [
          share(`nullif(label, '') || ifnull(last4, '')`, items),
          earlier.keyId === later.keyId ? share('fingerprint', items) : undefined,
        ];
  return answers.includes(true) || !answers.includes(false);
}

/** The digest by which format 1 names a folder or a card. */
function target(...parts: string[]): string {
  return hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 22);
}

function copyMarksAndDecisions(db: Database, series: number, { number, id, demo }: Audit): void {
  const copy = (table: string, columns: string, targets: Set<string>, condition = 'true'): unknown =>
    db
      .prepare(
        `INSERT OR IGNORE INTO ${table} (series, ${columns}) SELECT ${series}, ${columns} FROM old_${table}
        WHERE demo = ${Number(demo)} AND ${condition} AND target IN (SELECT value FROM json_each(?))`,
      )
      .run(JSON.stringify([...targets]));

  const marked = new Set<string>();
  const entries = db.prepare<[number], { key: string; folder: string }>(
    'SELECT key, folder FROM entries WHERE audit = ?',
  );
  for (const { key, folder } of entries.iterate(number)) {
    marked.add(key).add(target('folder', folder));
    for (const { index } of folder.matchAll(/(?<=.)\//gs))
      marked.add(target('folder', folder.slice(0, index)));
  }
  copy('marks', 'demo, target, marks', marked);

  const wanted = new Set(
    db.prepare<[number], string>('SELECT target FROM old_decisions WHERE audit <= ?').pluck().all(number),
  );
  if (wanted.size === 0) return;
  const decided = new Set<string>();
  const items = db.prepare<
    [],
    {
      number: number;
      key: string | null;
      label: string;
      reference: string | null;
      last4: string | null;
      fingerprint: Buffer | null;
    }
  >(
    `SELECT number, key, label, reference, last4, fingerprint FROM items WHERE ${itemsOf(number)} AND (verdict <= 3 OR findings != 0)`,
  );
  for (const { key, label, reference, last4, fingerprint, ...item } of items.iterate()) {
    const byIds = (label || reference) && target('card', label, reference ?? '', last4 ?? '');
    const own = key || byIds || fingerprint?.toString('base64url') || `${id}.${item.number}`;
    if (wanted.has(own)) decided.add(own);
  }
  copy('decisions', 'demo, target, audit, decision', decided, `audit <= ${number}`);
}
