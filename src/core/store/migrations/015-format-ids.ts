import type { Database } from 'better-sqlite3';

/** A vault's file gains the ID of its format. Earlier audits have only the format's name, whose words give the same. */
export function addFormatIds(db: Database): void {
  db.exec(`
    UPDATE audits SET facts = json_set(facts, '$.files[0].formatId', lower(replace(facts ->> '$.files[0].formatName', ' ', '-')))
    WHERE facts ->> 'kind' = 'vault' AND facts ->> '$.files[0].formatName' IS NOT NULL`);
}
