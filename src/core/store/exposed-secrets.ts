// The passwords and cards that any audit of the workspace has found exposed, each with the first audit that did.
import type { ItemKind } from '../../shared/verdicts.ts';
import type { StoredAudit } from './audits.ts';
import { prepared, type Db } from './database.ts';
import { isIndexedVerdict, itemsOf, VERDICT_CODE } from './item-rows.ts';
import { inList } from './sql.ts';

export interface ExposedSecret {
  /** As hex. */
  fingerprint: string;
  audit: number;
  foundAt: string;
  /** A JSON array of IDs. */
  exposures: string;
}

/** A truncated number's fingerprint stands for many cards, so it is never recorded. */
function record(db: Db, condition: string, values: object): void {
  db.prepare(
    `INSERT INTO exposed_secrets
    SELECT facts ->> 'demo', fingerprint, iif(key IS NULL, label, ''), kind, last4, brand, audits.number,
      ifnull(found_at, facts ->> 'startedAt'), source, commonness,
      (SELECT json_group_array(exposure) FROM item_exposures WHERE audit = audits.number AND item = items.number)
    FROM audits CROSS JOIN items INDEXED BY items_by_verdict ON items.audit = audits.number
    WHERE ${isIndexedVerdict('exposed')} AND (kind = 'password' OR full_number) AND ${condition} ORDER BY audits.number
    ON CONFLICT DO UPDATE SET audit = min(audit, excluded.audit)`,
  ).run(values);
}

export function recordExposed(db: Db, audit: number): void {
  record(db, 'audits.number = :audit', { audit });
}

/** Forgets what a deleted audit found. A secret that another audit found too is credited to that one. */
export function forgetExposed(db: Db, audit: number): void {
  const forgotten = db
    .prepare<[number], string>('DELETE FROM exposed_secrets WHERE audit = ? RETURNING hex(fingerprint)')
    .pluck()
    .all(audit);
  if (forgotten.length > 0)
    record(db, `fingerprint ${inList('forgotten', 'unhex(value)')}`, {
      forgotten: JSON.stringify(forgotten),
    });
}

/** Once a card's audit and its task have both been removed, only its fingerprint is kept. */
export function forgetCustomersWithoutTasks(db: Db): void {
  db.exec(`UPDATE OR REPLACE exposed_secrets SET customer = '', last4 = NULL, brand = NULL
    WHERE kind = 'card' AND audit NOT IN (SELECT number FROM audits)
      AND (customer = '' OR customer NOT IN (SELECT state ->> '$.identity.label' FROM task_states))`);
}

/** Oldest first. */
export function exposedSecrets(db: Db, demo: boolean, kinds: readonly ItemKind[]): ExposedSecret[] {
  return db
    .prepare<[number, string], ExposedSecret>(
      `SELECT lower(hex(fingerprint)) AS fingerprint, min(audit) AS audit, found_at AS foundAt, exposures
      FROM exposed_secrets WHERE demo = ? AND kind IN (SELECT value FROM json_each(?)) GROUP BY 1 ORDER BY 2`,
    )
    .all(Number(demo), JSON.stringify(kinds));
}

export function isKnownExposed(db: Db, fingerprint: Buffer, demo: boolean): boolean {
  const known = 'SELECT 1 FROM exposed_secrets WHERE demo = :demo AND fingerprint = :fingerprint';
  return prepared<object, unknown>(db, known).get({ demo: Number(demo), fingerprint }) !== undefined;
}

export function kindsFoundBy(db: Db, audit: number): ItemKind[] {
  return db
    .prepare<[number], ItemKind>('SELECT DISTINCT kind FROM exposed_secrets WHERE audit = ?')
    .pluck()
    .all(audit);
}

/**
 * Gives the verdict to each of the audit's items that is known to be exposed and does not have it, and tells which. A
 * card that is not whole counts as the same customer's exposed card if nothing that it shows differs.
 */
export function applyKnownExposures(db: Db, audit: StoredAudit, kinds: readonly ItemKind[]): number[] {
  const values = { audit: audit.number, demo: Number(audit.demo), kinds: JSON.stringify(kinds) };
  const known = `exposed_secrets WHERE demo = :demo AND kind ${inList('kinds')}`;
  if (!db.prepare(`SELECT 1 FROM ${known}`).get(values)) return [];
  const found = db
    .prepare<
      object,
      { number: number; foundAt: string; source: string; commonness: string; exposures: string }
    >(
      `WITH suspects AS MATERIALIZED (
        SELECT number, fingerprint, label, last4, brand, full_number FROM items
        WHERE ${itemsOf()} AND verdict != ${VERDICT_CODE.exposed} AND (fingerprint IN (SELECT fingerprint FROM ${known})
          OR full_number = 0 AND label IN (SELECT customer FROM ${known} AND customer != ''))),
      known AS MATERIALIZED (SELECT * FROM ${known})
      SELECT number, min(found_at) AS foundAt, source, commonness, exposures FROM (
        SELECT number, known.* FROM suspects JOIN known USING (fingerprint)
        UNION ALL
        SELECT number, known.* FROM suspects JOIN known ON customer = label AND known.last4 = suspects.last4
        WHERE full_number = 0 AND suspects.brand IN (known.brand, '')
      ) GROUP BY number`,
    )
    .all(values);
  // An exposed secret needs no more asking, so its look-up is no longer pending.
  const mark = db.prepare(`
    UPDATE items SET verdict = ${VERDICT_CODE.exposed}, answered_by = coalesce(answered_by, source, ''), source = :source,
      found_at = :foundAt, commonness = :commonness, coincidence = NULL, reason = NULL, pending = 0, card_lookup = NULL
    WHERE id = (:audit << 32) + :number`);
  const unlink = db.prepare('DELETE FROM item_exposures WHERE audit = :audit AND item = :number');
  const link = db.prepare(
    'INSERT INTO item_exposures SELECT :audit, :number, value FROM json_each(:exposures)',
  );
  for (const item of found)
    for (const step of [mark, unlink, link]) step.run({ ...item, audit: audit.number });
  return found.map(({ number }) => number);
}
