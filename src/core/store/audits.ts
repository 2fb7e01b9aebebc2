import { randomInt } from 'node:crypto';
import type { AuditSummary } from '../../shared/audits.ts';
import type { ColumnMapping } from '../../shared/columns.ts';
import { UserError } from '../../shared/errors.ts';
import type { Notice } from '../../shared/notice.ts';
import { inTransaction, type Db } from './database.ts';
import { itemsOf } from './item-rows.ts';

/** No letter or digit that can be taken for another. */
const ID_ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';
const ID_LENGTH = 8;
const AUDIT_TABLES = [
  'entries',
  'address_links',
  'sealed_lookups',
  'card_answers',
  'item_exposures',
  'audit_exposures',
];

/** Stored as JSON. Only the holder of the audit's lock writes it. */
export interface AuditFacts extends Pick<
  AuditSummary,
  | 'kind'
  | 'name'
  | 'source'
  | 'demo'
  | 'sample'
  | 'startedAt'
  | 'finishedAt'
  | 'operator'
  | 'appVersion'
  | 'files'
  | 'skip'
  | 'range'
  | 'service'
  | 'corpus'
  | 'sent'
  | 'totals'
  | 'stopReason'
  | 'kept'
  | 'keyId'
> {
  /** Every row of the input has been saved. */
  imported: boolean;
  inputNotices: Notice[];
  /** On the sources that answered. */
  sourceNotices: Notice[];
  lastingKey: boolean;
  /** Owed look-ups that are sealed, as of the last time the audit was settled. */
  sealedPending: number;
  /** The service that the first run was sent to, whether or not it answered. */
  firstService: string | null;
  /** The user's word on the columns, to read the file the same way again. */
  columns: ColumnMapping | null;
  /** For a re-check: the audit that was first made from the file. */
  recheckOf: string | null;
  /** Recognises the file when there is no lasting key. Wiped once the audit is complete. */
  fileCheck: string | null;
}

export interface StoredAudit extends AuditFacts {
  number: number;
  id: string;
  /** An audit left `running` by a process that died is settled by the next one to notice. */
  state: 'running' | 'stopped' | 'complete';
}

interface AuditRow extends Pick<StoredAudit, 'number' | 'id' | 'state'> {
  facts: string;
}

function fromRow({ facts, ...row }: AuditRow): StoredAudit {
  return { ...(JSON.parse(facts) as AuditFacts), ...row };
}

/** It starts with a letter, so that no spreadsheet takes it for a number. */
export function newAuditId(): string {
  return Array.from(
    { length: ID_LENGTH },
    (_, index) => ID_ALPHABET[randomInt(index === 0 ? ID_ALPHABET.indexOf('2') : ID_ALPHABET.length)],
  ).join('');
}

export function insertAudit(db: Db, id: string, facts: AuditFacts): StoredAudit {
  const { lastInsertRowid } = db
    .prepare(`INSERT INTO audits (id, state, facts) VALUES (?, 'running', ?)`)
    .run(id, JSON.stringify(facts));
  return { ...facts, number: Number(lastInsertRowid), id, state: 'running' };
}

function factsOf({ number: _number, id: _id, state: _state, ...facts }: StoredAudit): AuditFacts {
  return facts;
}

export function saveAudit(db: Db, audit: StoredAudit): void {
  db.prepare('UPDATE audits SET state = ?, facts = ? WHERE number = ?').run(
    audit.state,
    JSON.stringify(factsOf(audit)),
    audit.number,
  );
}

/** Newest first. */
export function allAudits(db: Db): StoredAudit[] {
  return db.prepare<[], AuditRow>('SELECT * FROM audits ORDER BY number DESC').all().map(fromRow);
}

export function findAudit(db: Db, id: string): StoredAudit {
  const row =
    id === 'latest'
      ? db.prepare<[], AuditRow>('SELECT * FROM audits ORDER BY number DESC LIMIT 1').get()
      : db.prepare<[string], AuditRow>('SELECT * FROM audits WHERE id = ?').get(id.trim().toLowerCase());
  if (!row)
    throw new UserError(
      'audit-not-found',
      'There is no audit with that ID.',
      'Look it up in History, or with "exposure-audit list".',
    );
  return fromRow(row);
}

export function deleteAuditContents(db: Db, audit: number): void {
  db.prepare(`DELETE FROM items WHERE ${itemsOf()}`).run({ audit });
  for (const table of AUDIT_TABLES) db.prepare(`DELETE FROM ${table} WHERE audit = ?`).run(audit);
}

export function deleteAuditRows(db: Db, audit: number): void {
  inTransaction(db, () => {
    deleteAuditContents(db, audit);
    db.prepare('DELETE FROM audits WHERE number = ?').run(audit);
  });
}
