import { ListFilter } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { auditView } from '../../../../shared/audit-view.ts';
import type { AuditSummary } from '../../../../shared/audits.ts';
import { DUE_PRIORITIES } from '../../../../shared/deadlines.ts';
import { exposureTitle, newestFirst, type AuditExposure } from '../../../../shared/exposures.ts';
import { formatCount } from '../../../../shared/format.ts';
import type { RowTable } from '../../../../shared/kinds.ts';
import {
  PRIORITY_WORDS,
  STATUSES,
  wordsFor,
  type Status,
  type TaskProgress,
} from '../../../../shared/tasks.ts';
import { SUGGESTION_CODES, SUGGESTION_WORDS } from '../../../../shared/suggestions.ts';
import { carriedSortedBy, type TableView } from '../../../../shared/table.ts';
import { VERDICT_WORDS, VERDICTS } from '../../../../shared/verdicts.ts';
import { Button } from '../../../components/button.tsx';
import { OptionalSelect, SearchField } from '../../../components/fields.tsx';
import { ClearButton } from '../../../components/no-matches.tsx';
import { useQuery } from '../../../data/use-query.ts';
import { NO_FOLDER } from './words.ts';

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
  table: RowTable;
  exposures: AuditExposure[];
  progress: TaskProgress | undefined;
  isToDo: boolean;
  view: TableView;
  onView: (view: TableView) => void;
}

/** Search, with the filters folded away unless one of them is in use. */
export function Toolbar(props: Props): ReactNode {
  const { table, view, onView } = props;
  const [isUnfolded, setUnfolded] = useState(false);
  const { search, since, sort: _sort, descending: _descending, ...filters } = view;
  // These are shown above the list, as a pressed tile or link.
  const { problem: _problem, change: _change, suggestion: _suggestion, verdict, ...folded } = filters;
  const isInUse = [...Object.values(folded), verdict === 'not-checked' ? undefined : verdict].some(
    (set) => set !== undefined,
  );
  return (
    <>
      <div className="row toolbar">
        {Object.values(filters).some((set) => set !== undefined) && (
          <ClearButton quiet onClear={() => onView({ since })}>
            Clear
          </ClearButton>
        )}
        <SearchField
          label={table.search}
          value={search ?? ''}
          onChange={(text) => onView({ ...view, search: text })}
        />
        <Button
          variant="quiet"
          icon={ListFilter}
          aria-expanded={isUnfolded || isInUse}
          onPress={() => setUnfolded(!isUnfolded)}
        >
          Filters
        </Button>
      </div>
      {(isUnfolded || isInUse) && <Filters {...props} />}
    </>
  );
}

/** Offers only what occurs. */
function Filters({ audit, table, exposures, progress, isToDo, view, onView }: Props): ReactNode {
  const { isEntry, items: kinds } = table;
  const folders = useQuery('folders', isEntry ? { id: audit.id } : null).data ?? [];
  const requests = useQuery('requests', isEntry ? { id: audit.id } : null).data ?? [];
  const change = (changed: TableView): void => onView({ ...view, ...changed });
  const verdicts = VERDICTS.filter(
    (verdict) => verdict === view.verdict || kinds.some((kind) => audit.totals.items[kind][verdict] > 0),
  );
  const findings = auditView(audit).findings.filter(({ kind }) => kinds.includes(kind));
  const statuses = STATUSES.map((status): [Status | 'overdue', string] => [
    status,
    wordsFor(audit.kind).status[status],
  ]);
  // No folder and no owner are empty names, which a select takes for no choice: hence the slash.
  const slashed = (name: string | undefined): string | undefined => (name === undefined ? name : `/${name}`);

  /** Draws nothing where there is nothing to choose. */
  function filter<Value extends string>(
    label: string,
    value: Value | undefined,
    options: (readonly [Value, string])[],
    onChoose: (chosen: Value | undefined) => TableView,
    none = `Any ${label.toLowerCase()}`,
  ): ReactNode {
    if (options.length === 0) return null;
    return (
      <OptionalSelect
        compact
        label={label}
        none={none}
        value={value}
        options={options}
        onChange={(chosen) => change(onChoose(chosen))}
      />
    );
  }

  return (
    <div className="row">
      {filter<Status | 'overdue'>(
        'Status',
        view.overdue ? 'overdue' : view.status,
        [['overdue', 'Overdue'], ...(isToDo ? [] : statuses)],
        (chosen) =>
          chosen === 'overdue'
            ? { status: undefined, overdue: true }
            : { status: chosen, overdue: undefined },
      )}
      {filter(
        'Priority',
        view.priority,
        DUE_PRIORITIES.flatMap((one) =>
          progress?.priorities[one] || view.priority === one
            ? [[one, `${PRIORITY_WORDS[one]} (${formatCount(progress?.priorities[one] ?? 0)})`] as const]
            : [],
        ),
        (priority) => ({ priority }),
      )}
      {filter(
        'Verdict',
        view.verdict,
        verdicts.map((one) => [one, VERDICT_WORDS[one].name]),
        (verdict) => ({ verdict }),
      )}
      {filter(
        'Finding',
        view.finding,
        findings.map(({ finding, name }) => [finding, name]),
        (finding) => ({ finding }),
      )}
      {filter(
        'Exposure',
        view.exposureId,
        exposures.toSorted(newestFirst).map((exposure) => [exposure.id, exposureTitle(exposure)]),
        (exposureId) => ({ exposureId }),
      )}
      {filter(
        'Folder',
        slashed(view.folder),
        folders.length > 1 ? folders.map(({ folder }) => [`/${folder}`, folder || NO_FOLDER]) : [],
        (chosen) => ({ folder: chosen?.slice(1) }),
      )}
      {filter(
        'Owner',
        slashed(view.owner),
        (progress?.owners ?? []).map(({ owner, open }) => [
          `/${owner ?? ''}`,
          `${owner ?? 'No owner'} (${formatCount(open)} open)`,
        ]),
        (chosen) => ({ owner: chosen?.slice(1) }),
      )}
      {filter(
        'Request',
        view.request?.toString(),
        requests
          .filter(({ id, unchanged }) => unchanged > 0 || id === view.request)
          .map(({ id, reason }) => [String(id), reason]),
        (chosen) => ({ request: chosen ? Number(chosen) : undefined }),
      )}
      {filter(
        'Suggestion',
        view.suggestion === 'any' ? undefined : view.suggestion,
        view.suggestion ? SUGGESTION_CODES.map((code) => [code, SUGGESTION_WORDS[code].name]) : [],
        (suggestion) => ({ suggestion: suggestion ?? 'any' }),
      )}
      {filter(
        'Sort by your column',
        carriedSortedBy(view),
        (audit.carry ?? []).map((name) => [name, `Sorted by ${name}`]),
        (name) => ({ sort: name === undefined ? name : `carried:${name}`, descending: false }),
        'Sort by your column',
      )}
      {filter(
        'Grouping',
        view.groupBy,
        isEntry ? ENTRY_GROUPINGS : ITEM_GROUPINGS,
        (groupBy) => ({ groupBy }),
        'Group by…',
      )}
    </div>
  );
}
