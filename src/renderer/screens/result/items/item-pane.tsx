import type { AuditSummary } from '../../../../shared/audits.ts';
import type { AuditExposure } from '../../../../shared/exposures.ts';
import { formatCount } from '../../../../shared/format.ts';
import { describeLine } from '../../../../shared/items.ts';
import type { TableRow } from '../../../../shared/table.ts';
import { PaneSection, type Detail } from '../../../components/table/detail-pane.tsx';
import { ExposureList } from '../../exposures/exposure-list.tsx';
import { Advice } from '../table/advice.tsx';
import { ItemFacts } from './item-facts.tsx';

/** The pane of a card or an address. */
export function itemDetail(
  audit: AuditSummary,
  row: TableRow,
  exposures: AuditExposure[],
): Detail | undefined {
  const [item] = row.items;
  if (!item) return undefined;
  const place = `Row ${formatCount(item.row)} of ${audit.files[item.file]?.name ?? 'the input'}`;
  return {
    title: item.label,
    subtitle: [place, describeLine(item)].filter(Boolean).join(' · '),
    content: (
      <>
        <Advice row={row} />
        <PaneSection>
          <ItemFacts audit={audit} item={item} />
        </PaneSection>
        <ExposureList exposures={exposures} />
      </>
    ),
  };
}
