import { findingsFromBits } from '../../shared/findings.ts';
import { needsAttention } from '../../shared/items.ts';
import type { Commonness, Weakness } from '../../shared/passwords.ts';
import type { Reason } from '../../shared/reasons.ts';
import type { SourceId } from '../../shared/source-use.ts';
import { isMatch, VERDICTS, type ItemKind, type Verdict } from '../../shared/verdicts.ts';

/** A row of `items`. An empty label means that the row number stands in. */
export interface ItemRow {
  number: number;
  verdict: number;
  findings: number;
  label: string;
  reference: string | null;
  last4: string | null;
  brand: string | null;
  full_number: number | null;
  kind: ItemKind;
  pending: number;
  file: number;
  row: number;
  sheet: string | null;
  line: number | null;
  reason: Reason | null;
  /** Its text is a guess, for this reason. A match counts, and a miss leaves it `not-checked`. */
  guess: Reason | null;
  source: SourceId | null;
  /** Set where the verdict rests on an earlier audit's. */
  found_at: string | null;
  /** See `answeredByOf`. */
  answered_by: string | null;
  fingerprint: Buffer | null;
  key: string | null;
  coincidence: number | null;
  strength: number | null;
  weakness: Weakness | null;
  commonness: Commonness | null;
  meets: number | null;
  reuse_group: number | null;
  similar_group: number | null;
}

/** What is stored. A code never changes, and says nothing of how bad the verdict is: `VERDICTS` has that order. */
export const VERDICT_CODE: Record<Verdict, number> = {
  exposed: 0,
  dictionary: 1,
  possible: 2,
  'not-checked': 3,
  'not-found': 4,
  skipped: 5,
};
const VERDICT_BY_CODE = new Map(VERDICTS.map((verdict) => [VERDICT_CODE[verdict], verdict]));

/** Whether the item has a match, in SQL. */
export const IS_MATCH = `verdict IN (${VERDICTS.filter(isMatch)
  .map((verdict) => VERDICT_CODE[verdict])
  .join()})`;

/** A card of a card file that was not found and has no finding, in SQL. Nearly every row of a large one is. */
export const IS_CLEAR_CARD = `verdict = ${VERDICT_CODE['not-found']} AND findings = 0 AND kind = 'card' AND key IS NULL`;

/** An item's exposures as a JSON array, in SQL. Only a match can have any, which spares the other rows the look-up. */
export const EXPOSURE_IDS = `CASE WHEN ${IS_MATCH} THEN
  (SELECT json_group_array(exposure) FROM item_exposures WHERE audit = items.audit AND item = items.number) END`;

/** The `id` of an audit's item, in SQL. */
export function itemId(number: string, audit = ':audit'): string {
  return `((${audit} << 32) + ${number})`;
}

/** The condition that reaches an audit's items without a scan: all of them, or those numbered in a range. */
export function itemsOf(audit = ':audit', after = '0', upTo = '0xffffffff'): string {
  return `id > ${itemId(after, audit)} AND id <= ${itemId(upTo, audit)}`;
}

/** The items of the audits whose numbers are in the JSON array `:audits`, as a table to select from. */
export const ITEMS_OF_AUDITS = `json_each(:audits) AS chosen CROSS JOIN items ON items.id > (chosen.value << 32) AND items.id < (chosen.value + 1 << 32)`;

/** The condition by which SQLite finds items of this verdict in its index, which lacks rows that are not found. */
export function isIndexedVerdict(verdict: Verdict): string {
  return `verdict = ${VERDICT_CODE[verdict]} AND verdict != ${VERDICT_CODE['not-found']} AND card_lookup IS NULL`;
}

export function verdictOf(code: number): Verdict {
  return VERDICT_BY_CODE.get(code) ?? 'not-checked';
}

/** The sources that have answered, in order. The column is empty when that is `source` alone, as for most cards. */
export function answeredByOf({ source, answered_by }: Pick<ItemRow, 'source' | 'answered_by'>): SourceId[] {
  if (answered_by !== null) return answered_by.split(' ').filter(Boolean) as SourceId[];
  return source ? [source] : [];
}

export function rowNeedsAttention({
  verdict,
  reason,
  findings,
}: Pick<ItemRow, 'verdict' | 'reason' | 'findings'>): boolean {
  return needsAttention({ verdict: verdictOf(verdict), reason, findings: findingsFromBits(findings) });
}

export function labelOf({ label, row }: { label: string; row: number }): string {
  return label || `Row ${row}`;
}

export function toBits<Name>(all: readonly Name[], names: readonly Name[]): number {
  let bits = 0;
  for (const name of names) bits |= 1 << all.indexOf(name);
  return bits;
}

export function fromBits<Name>(all: readonly Name[], bits: number): Name[] {
  return bits === 0 ? [] : all.filter((_, index) => bits & (1 << index));
}

export function exposureIdsOf({ exposures }: { exposures: string | null }): string[] {
  return exposures === null ? [] : (JSON.parse(exposures) as string[]);
}
