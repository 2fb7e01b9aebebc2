import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import { formatCount, formatDay } from '../../../../shared/format.ts';
import { describeLine, type Entry } from '../../../../shared/items.ts';
import { isOwnRow, type EntryDetail, type TableRow } from '../../../../shared/table.ts';
import { Facts } from '../../../components/page.tsx';
import { Answer } from '../../../components/states.tsx';
import { Lines } from '../../../components/table/columns.tsx';
import { PaneSection } from '../../../components/table/detail-pane.tsx';
import { useQuery } from '../../../data/use-query.ts';
import { ExposureList } from '../../exposures/exposure-list.tsx';
import { ItemFacts } from '../items/item-facts.tsx';
import { loginWords } from '../table/words.ts';
import { EditMarks } from './marks-dialog.tsx';

const STATE_WORDS = { active: undefined, archived: 'Archived', trashed: 'In the trash' };

interface Props {
  /** The audit that holds the entry. */
  audit: AuditSummary;
  row: TableRow;
  entryRow: number;
}

/** What the pane adds for an entry of a vault. */
export function EntrySections({ audit, row, entryRow }: Props): ReactNode {
  const query = useQuery('entry', { id: audit.id, row: entryRow });
  // Another audit's detail has the task as it stood then, and the table's row has it as it stands now.
  return (
    <Answer query={query}>
      {(detail) => (
        <Sections
          audit={audit}
          detail={isOwnRow(row) ? detail : { ...detail, ...row, entry: detail.entry }}
        />
      )}
    </Answer>
  );
}

function Sections({ audit, detail }: { audit: AuditSummary; detail: EntryDetail }): ReactNode {
  const { entry } = detail;
  return (
    <>
      {[...detail.items, ...detail.addresses].map((item) => (
        <PaneSection
          key={item.number}
          title={{ password: 'Password', card: 'Card', email: `Address ${item.label}` }[item.kind]}
        >
          <ItemFacts audit={audit} row={detail} item={item} />
        </PaneSection>
      ))}
      <Others title="Same password" entries={detail.sharedWith} total={detail.sharedBy - 1} />
      <Others title="Nearly the same password" entries={detail.similarTo} />
      <ExposureList exposures={detail.exposures} />
      <PaneSection
        title="Entry"
        aside={
          <EditMarks
            auditId={audit.id}
            name={entry.title}
            target={{ row: entry.row }}
            marks={detail.ownMarks}
          />
        }
      >
        <Facts
          facts={{
            Row: formatCount(entry.row),
            'In the file': detail.items.map(describeLine)[0],
            Site: entry.site,
            Folder: entry.folders.join('; '),
            State: STATE_WORDS[entry.state],
            'Password changed': entry.passwordChangedAt
              ? formatDay(entry.passwordChangedAt)
              : 'Not in the export',
            'One-time code': entry.hasOneTimeCode ? 'Stored with the entry' : 'None stored',
            Owner: entry.owners.join('; ') || 'None',
            Critical: entry.critical ? 'Yes' : 'No',
            'In scope': entry.inScope ? 'Yes' : 'No',
          }}
        />
      </PaneSection>
    </>
  );
}

function Others({
  title,
  entries,
  total = entries.length,
}: {
  title: string;
  entries: Entry[];
  total?: number;
}): ReactNode {
  if (entries.length === 0) return null;
  return (
    <PaneSection title={title}>
      <ul className="stack tight">
        {entries.map((entry) => (
          <li key={entry.row}>
            <Lines first={entry.title} second={loginWords(entry)} />
          </li>
        ))}
      </ul>
      {total > entries.length && (
        <small>
          And {formatCount(total - entries.length)} more. Group the list by shared password to see them all.
        </small>
      )}
    </PaneSection>
  );
}
