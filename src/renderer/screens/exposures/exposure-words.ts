import { DETAILS_UNAVAILABLE, exposureDate, type AuditExposure } from '../../../shared/exposures.ts';

export function exposureTitle({ id, record }: AuditExposure): string {
  return record ? record.title || id : `${DETAILS_UNAVAILABLE} (${id})`;
}

export function exposureDay({ record }: AuditExposure): string {
  return exposureDate(record?.date ?? null).text;
}

/** Exposures of unknown date go last. */
export function newestFirst(first: AuditExposure, second: AuditExposure): number {
  const day = ({ record }: AuditExposure): string => exposureDate(record?.date ?? null).latest ?? '';
  return day(second).localeCompare(day(first));
}
