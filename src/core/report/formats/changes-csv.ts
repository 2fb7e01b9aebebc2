import { concernsMatch, type Change, type Comparison } from '../../../shared/changes.ts';
import { csv } from './csv.ts';

/** A file has nowhere but its rows to say how far the comparison can be relied on. */
export function changesCsv({ oldId, newId, demo, caveats }: Comparison, changes: Change[]): Iterable<string> {
  const notes = [...(demo ? ['DEMO.'] : []), ...caveats].join(' ');
  return csv<Change>(
    [
      { name: 'change', value: ({ change }) => change },
      { name: 'concerns', value: (change) => (concernsMatch(change) ? 'match' : 'other') },
      { name: 'kind', value: ({ kind }) => kind },
      { name: 'label', value: ({ label }) => label },
      { name: 'row_before', value: ({ before }) => before?.row },
      { name: 'row_now', value: ({ after }) => after?.row },
      { name: 'verdict_before', value: ({ before }) => before?.verdict },
      { name: 'verdict_now', value: ({ after }) => after?.verdict },
      { name: 'why', value: ({ why }) => why },
      { name: 'audit_before', value: () => oldId },
      { name: 'audit_now', value: () => newId },
      { name: 'notes', value: () => notes },
    ],
    changes,
  );
}
