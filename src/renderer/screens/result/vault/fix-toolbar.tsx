import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import { PRIORITIES, PRIORITY_WORDS, type FolderSummary, type Priority } from '../../../../shared/items.ts';
import type { QueryInput } from '../../../../shared/queries.ts';
import { OptionalSelect, SearchField } from '../../../components/fields.tsx';
import { VerdictFilters, type ItemFilters } from '../filters.tsx';

export type FixFilters = ItemFilters &
  Pick<QueryInput<'fixList'>, 'toFixOnly' | 'priority' | 'folder' | 'owner'>;
export type Grouping = QueryInput<'fixList'>['groupBy'];

export const NO_FOLDER = 'No folder';

interface Props {
  audit: AuditSummary;
  folders: FolderSummary[];
  owners: string[];
  filters: FixFilters;
  onFilters: (filters: FixFilters) => void;
  groupBy: Grouping;
  onGroupBy: (groupBy: Grouping) => void;
  children: ReactNode;
}

export function FixToolbar({
  audit,
  folders,
  owners,
  filters,
  onFilters,
  groupBy,
  onGroupBy,
  children,
}: Props): ReactNode {
  const change = (changed: FixFilters): void => onFilters({ ...filters, ...changed });
  return (
    <div className="row">
      <SearchField
        label="Search entries"
        value={filters.search ?? ''}
        onChange={(search) => change({ search })}
      />
      <OptionalSelect<Priority | 'any'>
        compact
        label="Priority"
        none="All entries"
        value={filters.toFixOnly ? 'any' : filters.priority}
        options={[
          ['any', 'All to fix'],
          ...PRIORITIES.map((priority) => [priority, PRIORITY_WORDS[priority]] as const),
        ]}
        onChange={(chosen) =>
          change({
            toFixOnly: chosen === 'any' || undefined,
            priority: chosen === 'any' ? undefined : chosen,
          })
        }
      />
      <VerdictFilters audit={audit} kinds={['password', 'card']} filters={filters} onChange={change} />
      {/* Entries in no folder have an empty name, which a select takes for no choice: hence the slash. */}
      {folders.length > 1 && (
        <OptionalSelect
          compact
          label="Folder"
          none="Any folder"
          value={filters.folder === undefined ? undefined : `/${filters.folder}`}
          options={folders.map(({ folder }) => [`/${folder}`, folder || NO_FOLDER])}
          onChange={(chosen) => change({ folder: chosen?.slice(1) })}
        />
      )}
      {owners.length > 0 && (
        <OptionalSelect
          compact
          label="Owner"
          none="Any owner"
          value={filters.owner}
          options={owners.map((owner) => [owner, owner])}
          onChange={(owner) => change({ owner })}
        />
      )}
      <OptionalSelect
        compact
        label="Grouping"
        none="No groups"
        value={groupBy}
        options={[
          ['password', 'By shared password'],
          ['folder', 'By folder'],
          ['owner', 'By owner'],
        ]}
        onChange={onGroupBy}
      />
      {children}
    </div>
  );
}
