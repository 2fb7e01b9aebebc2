import { ListFilter } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { auditView } from '../../../../shared/audit-view.ts';
import type { AuditSummary } from '../../../../shared/audits.ts';
import { exposureTitle, newestFirst, type AuditExposure } from '../../../../shared/exposures.ts';
import { formatCount } from '../../../../shared/format.ts';
import {
  PRIORITIES,
  PRIORITY_WORDS,
  STATUSES,
  wordsFor,
  type Status,
  type TaskProgress,
} from '../../../../shared/tasks.ts';
import { SUGGESTION_CODES, SUGGESTION_WORDS } from '../../../../shared/suggestions.ts';
import { carriedSortedBy, type TableView } from '../../../../shared/table.ts';
import { VERDICT_WORDS, VERDICTS, type ItemKind } from '../../../../shared/verdicts.ts';
import { Button } from '../../../components/button.tsx';
import { OptionalSelect, SearchField, Toggle } from '../../../components/fields.tsx';
import { useQuery } from '../../../data/use-query.ts';
import { NO_FOLDER, type RowKind } from './words.ts';

const SEARCHES: Record<RowKind, string> = {
  entry: 'Search entries',
  card: 'Search by ID or last 4',
  email: 'Search addresses',
};

type Groupings = [groupBy: NonNullable<TableView['groupBy']>, words: string][];

const ENTRY_GROUPINGS: Groupings = [
  ['password', 'By shared password'],
  ['folder', 'By folder'],
  ['owner', 'By owner'],
  ['exposure', 'By exposure'],
  ['priority', 'By priority'],
];

/** Of a list, only the matches are grouped. */
const ITEM_GROUPINGS: Groupings = [
  ['exposure', 'Matches by exposure'],
  ['priority', 'Matches by priority'],
  ['owner', 'Matches by owner'],
];

interface Props {
  audit: AuditSummary;
  rowKind: RowKind;
  exposures: AuditExposure[];
  progress: TaskProgress | undefined;
  view: TableView;
  onView: (view: TableView) => void;
}

/** Offers only the verdicts and findings that occur. */
export function Toolbar({ audit, rowKind, exposures, progress, view, onView }: Props): ReactNode {
  const [askedForMore, setAskedForMore] = useState(false);
  // A vault's cards are listed as the entries that hold them.
  const isEntry = audit.kind === 'vault' && rowKind !== 'email';
  const folders = useQuery('folders', isEntry ? { id: audit.id } : null).data ?? [];
  const suggestions = useQuery('suggestions', rowKind === 'entry' ? { id: audit.id } : null).data ?? [];
  const suggested = SUGGESTION_CODES.map((code) => ({
    code,
    count: suggestions.filter((one) => one.code === code).length,
  }));
  const requests = useQuery('requests', isEntry ? { id: audit.id } : null).data ?? [];
  const change = (changed: TableView): void => onView({ ...view, ...changed });
  const kinds: ItemKind[] = rowKind === 'entry' ? ['password', 'card'] : [rowKind];
  const verdicts = VERDICTS.filter(
    (verdict) => verdict === view.verdict || kinds.some((kind) => audit.totals.items[kind][verdict] > 0),
  );
  const findings = auditView(audit).findings.filter(({ kind }) => kinds.includes(kind));
  const showsMore =
    askedForMore || [view.priority, view.finding, view.folder].some((set) => set !== undefined);
  // No folder and no owner are empty names, which a select takes for no choice: hence the slash.
  const slashed = (name: string | undefined): string | undefined => (name === undefined ? name : `/${name}`);
  return (
    <div className="stack tight">
      <div className="row">
        <SearchField
          label={SEARCHES[isEntry ? 'entry' : rowKind]}
          value={view.search ?? ''}
          onChange={(search) => change({ search })}
        />
        <OptionalSelect<Status | 'overdue'>
          compact
          label="Status"
          none="Any status"
          value={view.overdue ? 'overdue' : view.status}
          options={STATUSES.map((status): [Status | 'overdue', string] => [
            status,
            wordsFor(audit.kind).status[status],
          ]).toSpliced(1, 0, ['overdue', 'Overdue'])}
          onChange={(chosen) =>
            change(
              chosen === 'overdue'
                ? { status: undefined, overdue: true }
                : { status: chosen, overdue: undefined },
            )
          }
        />
        <OptionalSelect
          compact
          label="Verdict"
          none="Any verdict"
          value={view.verdict}
          options={verdicts.map((verdict) => [verdict, VERDICT_WORDS[verdict].name])}
          onChange={(verdict) => change({ verdict })}
        />
        {progress && progress.owners.length > 0 && (
          <OptionalSelect
            compact
            label="Owner"
            none="Any owner"
            value={slashed(view.owner)}
            options={progress.owners.map(({ owner, open }) => [
              `/${owner ?? ''}`,
              `${owner ?? 'No owner'} (${formatCount(open)} open)`,
            ])}
            onChange={(chosen) => change({ owner: chosen?.slice(1) })}
          />
        )}
        {(view.request ?? requests.find(({ unchanged }) => unchanged > 0)) && (
          <OptionalSelect
            compact
            label="Request"
            none="Any request"
            value={view.request?.toString()}
            options={requests.map(({ id, reason }) => [String(id), reason])}
            onChange={(chosen) => change({ request: chosen ? Number(chosen) : undefined })}
          />
        )}
        {exposures.length > 0 && (
          <OptionalSelect
            compact
            label="Exposure"
            none="Any exposure"
            value={view.exposureId}
            options={exposures
              .toSorted(newestFirst)
              .map((exposure) => [exposure.id, exposureTitle(exposure)])}
            onChange={(exposureId) => change({ exposureId })}
          />
        )}
        {(suggestions.length > 0 || view.suggestion) && (
          <OptionalSelect
            compact
            label="Suggestion"
            none="Suggestions"
            value={view.suggestion}
            options={suggested.map(({ code, count }) => [
              code,
              `${SUGGESTION_WORDS[code].name} (${formatCount(count)})`,
            ])}
            onChange={(suggestion) => change({ suggestion })}
          />
        )}
        <OptionalSelect
          compact
          label="Grouping"
          none="No groups"
          value={view.groupBy}
          options={isEntry ? ENTRY_GROUPINGS : ITEM_GROUPINGS}
          onChange={(groupBy) => change({ groupBy })}
        />
        <Toggle
          box
          label="New"
          checked={view.isNew ?? false}
          onChange={(isNew) => change({ isNew: isNew || undefined })}
        />
        {!showsMore && (
          <Button
            variant="quiet"
            icon={ListFilter}
            aria-label="More filters"
            onPress={() => setAskedForMore(true)}
          >
            More
          </Button>
        )}
      </div>
      {showsMore && (
        <div className="row">
          <OptionalSelect
            compact
            label="Priority"
            none="Any priority"
            value={view.priority}
            options={PRIORITIES.filter((priority) => isEntry || priority !== 'none').map((priority) => [
              priority,
              PRIORITY_WORDS[priority],
            ])}
            onChange={(priority) => change({ priority })}
          />
          {audit.carry && audit.carry.length > 0 && (
            <OptionalSelect
              compact
              label="Sort by your column"
              none="Sort by your column"
              value={carriedSortedBy(view)}
              options={audit.carry.map((name) => [name, `Sorted by ${name}`])}
              onChange={(name) =>
                change({ sort: name === undefined ? name : `carried:${name}`, descending: false })
              }
            />
          )}
          {findings.length > 0 && (
            <OptionalSelect
              compact
              label="Finding"
              none="Any finding"
              value={view.finding}
              options={findings.map(({ finding, name }) => [finding, name])}
              onChange={(finding) => change({ finding })}
            />
          )}
          {folders.length > 1 && (
            <OptionalSelect
              compact
              label="Folder"
              none="Any folder"
              value={slashed(view.folder)}
              options={folders.map(({ folder }) => [`/${folder}`, folder || NO_FOLDER])}
              onChange={(chosen) => change({ folder: chosen?.slice(1) })}
            />
          )}
        </div>
      )}
    </div>
  );
}
