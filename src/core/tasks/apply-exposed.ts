// A secret that one audit found exposed is exposed wherever else the workspace holds it.
import { KINDS } from '../kinds/index.ts';
import type { StoredAudit } from '../store/audits.ts';
import { relatedItems } from '../store/compared-items.ts';
import type { ExposedSecret } from '../store/exposed-secrets.ts';
import { rowTasks, type SeriesStep } from './apply-audit.ts';
import { bareSecret, contextOf, exposureDescriber } from './evidence.ts';
import { heldRows } from './file-rows.ts';

/** `found` is what `finder` was the first to find. It may be an audit of any series. */
export function applyExposed(step: SeriesStep, finder: StoredAudit, found: ExposedSecret[]): void {
  const { db, files } = step;
  const isOther = ({ firstAudit }: StoredAudit): boolean => firstAudit !== finder.firstAudit;
  const holders = files.filter(isOther).flatMap((file) => relatedItems(db, file.number, found));
  if (holders.length === 0) return;

  const exposures = new Map(found.map((one) => [one.fingerprint, JSON.parse(one.exposures) as string[]]));
  const describe = exposureDescriber(db, finder);
  const byRow = rowTasks(step);
  for (const row of heldRows(db, files, (file) => KINDS[file.kind].fileRows(db, file, holders))) {
    const seen = row.items.map(bareSecret).filter(({ fingerprint }) => exposures.has(fingerprint));
    if (seen.length === 0 || !isOther(row.audit)) continue;
    for (const secret of seen)
      secret.reasons = [{ code: 'exposed', exposures: exposures.get(secret.fingerprint)?.map(describe) }];
    byRow.addTo(row, seen, { ...contextOf(finder), keyId: row.audit.keyId });
  }
  step.tasks.save();
}
