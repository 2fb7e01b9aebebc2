import { UserError } from '../../shared/errors.ts';
import type { Page } from '../../shared/queries.ts';

export const DEFAULT_PAGE_SIZE = 100;

let collator: Intl.Collator | undefined;

export function alphabetical(first: string, second: string): number {
  return (collator ??= new Intl.Collator(undefined, { numeric: true })).compare(first, second);
}

export function lostPlace(): UserError {
  return new UserError('bad-page', 'That place in the list is not valid.', 'Open the list again.');
}

/** A page of a list that is held in memory, where a position is as quick as a key. */
export function pageOf<Row>(rows: Row[], after: string | undefined, limit = DEFAULT_PAGE_SIZE): Page<Row> {
  const start = Number(after ?? 0);
  if (!Number.isInteger(start) || start < 0) throw lostPlace();
  return {
    rows: rows.slice(start, start + limit),
    next: start + limit < rows.length ? String(start + limit) : null,
  };
}
