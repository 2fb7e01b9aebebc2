import type { ReactNode } from 'react';
import { auditView } from '../../../shared/audit-view.ts';
import type { AuditSummary } from '../../../shared/audits.ts';
import type { AuditExposure } from '../../../shared/exposures.ts';
import { KIND_FACTS, tableOf } from '../../../shared/kinds.ts';
import type { TableView } from '../../../shared/table.ts';
import { Segments } from '../../components/fields.tsx';
import { useQuery, type Query } from '../../data/use-query.ts';
import { ExposureBrowser } from '../exposures/exposure-browser.tsx';
import { DomainCoverage } from './domain-coverage.tsx';
import { TaskTable } from './table/task-table.tsx';
import { Folders } from './vault/folders.tsx';
import { OwnerProgress } from './vault/owner-progress.tsx';

export type Part = 'rows' | 'email' | 'card' | 'folders' | 'exposures' | 'domains';

export type HeldViews = Record<'email' | 'card', TableView>;

interface Props {
  audit: AuditSummary;
  exposures: Query<AuditExposure[]>;
  part: Part;
  onPart: (part: Part) => void;
  /** The filters of a vault's addresses and cards. */
  views: HeldViews;
  onViews: (views: HeldViews) => void;
  onShow: (only: TableView) => void;
  /** The table of the series' own kind of row. */
  rows: ReactNode;
}

/** All that the audit holds. Only the parts that have something in them are offered. */
export function Everything({
  audit,
  exposures,
  part,
  onPart,
  views,
  onViews,
  onShow,
  rows,
}: Props): ReactNode {
  const { id, name, kind } = audit;
  const folders = useQuery('folders', { id });
  const { byKind } = auditView(audit);

  const parts: [Part, string, ReactNode][] = [['rows', tableOf(kind).name, rows]];
  for (const table of KIND_FACTS[kind].parts) {
    const held = table.kind;
    // A tile can lead to the addresses of the series' other files.
    if (byKind[held] === 0 && part !== held) continue;
    const onView = (view: TableView): void => onViews({ ...views, [held]: view });
    const content = (
      <TaskTable
        key={held}
        audit={audit}
        table={table}
        exposures={exposures.data}
        view={views[held]}
        onView={onView}
      />
    );
    parts.push([held, table.name, content]);
  }
  if (folders.data?.length) {
    const content = (
      <>
        <OwnerProgress auditId={id} onShow={(owner) => onShow({ owner })} />
        <Folders
          series={audit.series}
          auditId={id}
          folders={folders.data}
          onShow={(folder) => onShow({ folder })}
        />
      </>
    );
    parts.push(['folders', 'Folders and owners', content]);
  }
  if (exposures.data?.length) {
    const found = exposures.data.map((exposure) => ({
      ...exposure,
      audits: [{ id, name, items: exposure.items }],
    }));
    parts.push([
      'exposures',
      'Exposures',
      <ExposureBrowser key={id} demo={audit.sample} exposures={found} />,
    ]);
  }
  if (byKind.email > 0 && audit.service)
    parts.push(['domains', 'Domains', <DomainCoverage key={id} audit={audit} />]);

  return (
    <>
      {parts.length > 1 && (
        <Segments
          label="Show"
          value={part}
          options={parts.map(([one, words]) => [one, words])}
          onChange={onPart}
        />
      )}
      {parts.find(([one]) => one === part)?.[2] ?? rows}
    </>
  );
}
