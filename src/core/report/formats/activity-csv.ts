import type { Activity } from '../../../shared/activity.ts';
import { csv } from './csv.ts';

export function activityCsv(activity: Iterable<Activity>): Iterable<string> {
  return csv(
    [
      { name: 'number', value: ({ number }) => number },
      { name: 'time_utc', value: ({ at }) => at },
      { name: 'who', value: ({ who }) => who },
      { name: 'what', value: ({ kind }) => kind },
      { name: 'audit', value: ({ auditId }) => auditId },
      { name: 'detail', value: ({ detail }) => detail },
      { name: 'file_sha256', value: ({ fileSha256 }) => fileSha256 },
      { name: 'demo', value: ({ demo }) => Number(demo) },
      { name: 'salt', value: ({ salt }) => salt },
      { name: 'hash', value: ({ hash }) => hash },
    ],
    activity,
  );
}
