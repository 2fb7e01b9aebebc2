import { systemCode, UserError, type Problem } from '../shared/errors.ts';

/** What to tell the user of any error. A foreign error's own text is dropped, since it can quote a secret. */
export function toProblem(error: unknown): Problem {
  if (error instanceof UserError) {
    const { code, message, remedy, columns } = error;
    return columns ? { code, message, remedy, columns } : { code, message, remedy };
  }
  const cause = systemCode(error) ?? '';
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT|EFBIG)/.test(cause)) {
    return {
      code: 'disk-full',
      message: 'The disk is full.',
      remedy:
        'Free some space and try again. Everything saved so far is intact, and an interrupted audit can be finished.',
    };
  }
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(cause)) {
    return {
      code: 'database-damaged',
      message: 'The database is damaged.',
      remedy:
        'It has been left as it is. Restore a backup, or run "exposure-audit key set-aside" to keep it and start an empty history.',
    };
  }
  if (/^SQLITE_(BUSY|LOCKED)/.test(cause)) {
    return {
      code: 'database-busy',
      message: 'Another program has kept the database locked.',
      remedy: 'Let it finish, or close it, and try again.',
    };
  }
  if (/^SQLITE_(IOERR|CANTOPEN|READONLY|PERM)/.test(cause)) {
    return {
      code: 'database-unwritable',
      message: `The database could not be read or written (${cause}).`,
      remedy:
        'Check that the disk is not full and that you may write to the data folder. Everything saved so far is intact.',
    };
  }
  const kind = cause || (error instanceof Error ? error.constructor.name : 'unknown');
  return {
    code: 'internal',
    message: `Exposure Audit met a fault of its own (${kind}).`,
    remedy: 'Try again. If it happens again, report it with what you were doing; do not send your file.',
  };
}
