// A secret that one audit found exposed is exposed wherever else the workspace holds it.
import { KINDS } from '../kinds/index.ts';
import type { StoredAudit } from '../store/audits.ts';
import { matchedItems, relatedItems, type ComparedItem } from '../store/compared-items.ts';
import type { ExposedSecret } from '../store/exposed-secrets.ts';
import { rowTasks, type SeriesStep } from './apply-audit.ts';
import { bareSecret, contextOf, exposureDescriber } from './evidence.ts';
import { heldRows } from './file-rows.ts';
import type { SeenSecret } from './rules.ts';

/** `found` is what `finder` was the first to find. It may be an audit of any series. */
export function applyExposed(step: SeriesStep, finder: StoredAudit, found: ExposedSecret[]): void {
  const { db, files } = step;
  const isOther = ({ firstAudit }: StoredAudit): boolean => firstAudit !== finder.firstAudit;
  const others = files.filter(isOther);
  if (others.length === 0) return;
  const exposures = new Map(found.map((one) => [one.fingerprint, JSON.parse(one.exposures) as string[]]));
  const cards = matchedItems(db, finder.number).filter(
    ({ fingerprint, key, label }) => key === null && label !== '' && exposures.has(fingerprint),
  );
  const holders = others.flatMap((file) => relatedItems(db, file.number, [...found, ...cards]));
  if (holders.length === 0) return;

  const byCustomer = Map.groupBy(cards, ({ label }) => label);
  /** The same customer's card, truncated or masked, counts as the exposed one if nothing that it shows differs. */
  function exposuresOf({
    fingerprint,
    full_number,
    label,
    last4,
    brand,
  }: ComparedItem): string[] | undefined {
    const theirs = full_number === 0 ? byCustomer.get(label) : undefined;
    const same = theirs?.find((one) => one.last4 === last4 && [one.brand, ''].includes(brand));
    return exposures.get(same?.fingerprint ?? fingerprint);
  }

  const describe = exposureDescriber(db, finder);
  const byRow = rowTasks(step);
  for (const row of heldRows(db, files, (file) => KINDS[file.kind].fileRows(db, file, holders))) {
    const seen = row.items.flatMap((item): SeenSecret | [] => {
      const ids = exposuresOf(item);
      return ids ? { ...bareSecret(item), reasons: [{ code: 'exposed', exposures: ids.map(describe) }] } : [];
    });
    if (seen.length === 0 || !isOther(row.audit)) continue;
    byRow.addTo(row, seen, { ...contextOf(finder), keyId: row.audit.keyId });
  }
  step.tasks.save();
}
