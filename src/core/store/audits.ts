import { randomInt } from 'node:crypto';
import type { AuditSummary } from '../../shared/audits.ts';
import type { ColumnMapping } from '../../shared/columns.ts';
import { UserError } from '../../shared/errors.ts';
import type { Notice } from '../../shared/notice.ts';
import type { SourceOptions, SourceUse } from '../../shared/source-use.ts';
import { fullTotals } from '../../shared/totals.ts';
import { inTransaction, prepared, type Db } from './database.ts';
import { itemsOf } from './item-rows.ts';
import { ensureSeries } from './series.ts';

/** No letter or digit that can be taken for another. */
const ID_ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';
const ID_LENGTH = 8;
const AUDIT_TABLES = [
  'entries',
  'address_links',
  'sealed_lookups',
  'card_answers',
  'items_not_found',
  'item_exposures',
  'audit_exposures',
  'carried',
  'site_breaches',
];

export interface StoredSource extends SourceUse {
  /** The audit's first run chose it. */
  fromStart: boolean;
}

/** Stored as JSON. Only the holder of the audit's lock writes it. */
export interface AuditFacts extends Pick<
  AuditSummary,
  | 'kind'
  | 'name'
  | 'demo'
  | 'sample'
  | 'startedAt'
  | 'readAt'
  | 'finishedAt'
  | 'operator'
  | 'appVersion'
  | 'files'
  | 'skip'
  | 'range'
  | 'carry'
  | 'sent'
  | 'maxRequests'
  | 'totals'
  | 'coincidences'
  | 'stopReason'
  | 'kept'
  | 'keyId'
  | 'siteLists'
> {
  /** Every row of the input has been saved. */
  imported: boolean;
  inputNotices: Notice[];
  /** Notices about the sources that answered. */
  sourceNotices: Notice[];
  /** Exposures without details, of which the service has said that it has no record. */
  withdrawnExposures?: string[];
  lastingKey: boolean;
  /** Pending look-ups that are sealed, as of the end of its last run. */
  sealedPending: number;
  sources: StoredSource[];
  sourceOptions: SourceOptions;
  /** The user's word on the columns, to read the file the same way again. */
  columns: ColumnMapping | null;
  /** The user's word on the encoding. */
  encoding?: string;
  /** For a re-check: the audit that was first made from the file. */
  recheckOf: string | null;
  /** The user chose to send nothing in its first run. */
  offline?: boolean;
  /** Where an encrypted vault is, to read it again. It is never shown, printed or reported. */
  origin?: { path: string; keyFilePath?: string; hasPassword: boolean };
  /** A digest of the export's own ID, where its format has one, or of the account that was read live. */
  identity: string | null;
  /** Other exports may have that ID too. */
  isIdentityShared?: boolean;
  /** The user's word on whether the input is all of its series. */
  whole?: boolean;
  /** It is one of a round of re-checks, whose news is told once the round is over. */
  isInRound?: boolean;
  /** The marks of earlier files have yet to be matched to its entries and folders. */
  awaitsMarks?: boolean;
  /** No series was named for it, and its rows have not yet been compared with those of the others. */
  awaitsSeries: boolean;
  /** Recognises the file when there is no lasting key. Wiped once the audit is complete. */
  fileCheck: string | null;
}

/** What the database holds beside the facts, or works out. */
interface AuditColumns extends Pick<
  AuditSummary,
  'id' | 'series' | 'extent' | 'marksToReview' | 'breachedLogins'
> {
  number: number;
  /** An audit left `running` by a process that died is finished by the next one to notice. */
  state: 'running' | 'stopped' | 'complete';
  seriesNumber: number;
  /** Exposures that its items are in, and that have no record. */
  missingDetails: number;
  /** The number of the audit that read the export: its own, unless it is a re-check. */
  firstAudit: number;
  /** What audits after this number found is its news. 0 when it has no audit before it. */
  newsAfter: number;
  /** The tasks take in all that it has found so far. */
  isApplied: boolean;
}

export type StoredAudit = AuditFacts & AuditColumns;

const SELECT_AUDITS = `
  SELECT audits.number, id, state, facts, series AS seriesNumber, name AS series, first_audit AS firstAudit,
    extent, news_after AS newsAfter, applied AS isApplied, breached_logins AS breachedLogins,
    (SELECT count(*) FROM audit_exposures WHERE audit = audits.number AND record IS NULL) AS missingDetails,
    (SELECT count(*) FROM marks WHERE series = audits.series AND to_review AND demo = facts ->> 'demo') AS marksToReview
  FROM audits JOIN series ON series.number = audits.series`;

/** Newest first. */
function selectAudits(db: Db, condition: string, ...values: (string | number)[]): StoredAudit[] {
  const select = `${SELECT_AUDITS} WHERE ${condition} ORDER BY audits.number DESC`;
  return prepared<typeof values, AuditColumns & { facts: string }>(db, select)
    .all(values)
    .map(({ facts, ...row }) => {
      const stored = JSON.parse(facts) as AuditFacts;
      return {
        ...stored,
        ...row,
        totals: fullTotals(stored.totals),
        isApplied: Boolean(row.isApplied),
      };
    });
}

/** An audit's ID starts with a letter, so that no spreadsheet takes it for a number. */
export function newAuditId(): string {
  return Array.from(
    { length: ID_LENGTH },
    (_, index) => ID_ALPHABET[randomInt(index === 0 ? ID_ALPHABET.indexOf('2') : ID_ALPHABET.length)],
  ).join('');
}

/** `series` is made if need be. `firstAudit` is for a re-check. */
export function insertAudit(
  db: Db,
  id: string,
  { series, firstAudit, ...facts }: AuditFacts & { series: string; firstAudit?: number },
): StoredAudit {
  return inTransaction(db, () => {
    db.prepare(`INSERT INTO audits (id, state, facts, series) VALUES (?, 'running', ?, ?)`).run(
      id,
      JSON.stringify(facts),
      ensureSeries(db, facts.kind, series),
    );
    db.prepare('UPDATE audits SET first_audit = ifnull(?, number) WHERE id = ?').run(firstAudit, id);
    return findAudit(db, id);
  });
}

const COLUMNS: (keyof AuditColumns)[] = [
  'number',
  'id',
  'state',
  'series',
  'seriesNumber',
  'firstAudit',
  'extent',
  'newsAfter',
  'isApplied',
  'marksToReview',
  'missingDetails',
  'breachedLogins',
];

function factsOf(audit: StoredAudit): object {
  const facts: Partial<StoredAudit> = { ...audit };
  for (const column of COLUMNS) delete facts[column];
  return facts;
}

export function saveAudit(db: Db, audit: StoredAudit): void {
  const { state, number } = audit;
  const save = prepared(db, 'UPDATE audits SET state = :state, facts = :facts WHERE number = :number');
  save.run({ state, number, facts: JSON.stringify(factsOf(audit)) });
}

export function saveApplied(db: Db, audit: StoredAudit): void {
  db.prepare(
    'UPDATE audits SET extent = ?, news_after = ?, breached_logins = ?, applied = 1 WHERE number = ?',
  ).run(audit.extent, audit.newsAfter, audit.breachedLogins, audit.number);
}

/** An audit that has started to read its file again has no extent until it has finished. */
export function markUnapplied(db: Db, audit: number): void {
  db.prepare(
    `UPDATE audits SET applied = 0, extent = iif(facts ->> 'imported', extent, NULL) WHERE number = ?`,
  ).run(audit);
}

/** The highest number that any audit has had, even a deleted one. */
export function newestAuditNumber(db: Db): number {
  return db.prepare<[], number>(`SELECT seq FROM sqlite_sequence WHERE name = 'audits'`).pluck().get() ?? 0;
}

/** No later audit will have a number up to this one. */
export function skipAuditNumbers(db: Db, upTo: number): void {
  db.prepare(`UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = 'audits'`).run(upTo);
}

export function auditsByNumber(db: Db, numbers: number[]): StoredAudit[] {
  return selectAudits(db, 'audits.number IN (SELECT value FROM json_each(?))', JSON.stringify(numbers));
}

/** Newest first. */
export function allAudits(db: Db): StoredAudit[] {
  return selectAudits(db, 'true');
}

/** Newest first. */
export function auditsOfSeries(db: Db, series: number): StoredAudit[] {
  return selectAudits(db, 'audits.series = ?', series);
}

export function findAudit(db: Db, id: string): StoredAudit {
  const [row] =
    id === 'latest'
      ? selectAudits(db, 'audits.number = (SELECT max(number) FROM audits)')
      : selectAudits(db, 'id = ?', id.trim().toLowerCase());
  if (!row)
    throw new UserError(
      'audit-not-found',
      'There is no audit with that ID.',
      'Look it up in History, or with "exposure-audit list".',
    );
  return row;
}

export function deleteAuditContents(db: Db, audit: number): void {
  db.prepare(`DELETE FROM items WHERE ${itemsOf()}`).run({ audit });
  for (const table of AUDIT_TABLES) db.prepare(`DELETE FROM ${table} WHERE audit = ?`).run(audit);
}

export function deleteAuditRows(db: Db, audit: number): void {
  deleteAuditContents(db, audit);
  db.prepare('DELETE FROM audits WHERE number = ?').run(audit);
}
