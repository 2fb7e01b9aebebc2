import type { ColumnChoice } from './columns.ts';

/** An error as it crosses a process boundary or reaches a screen. */
export interface Problem {
  /**
   * Stable and kebab-case. Front ends act on `password-needed`, `wrong-password`, `columns-unclear`,
   * `file-needed`, `file-exists`, `cancelled` and those that keep a workspace shut, and show any other.
   */
  code: string;
  /** The cause, as a sentence. */
  message: string;
  /** What to do about it, as a sentence. */
  remedy: string;
  /** With `columns-unclear`: what the column picker shows. */
  columns?: ColumnChoice;
}

/** The only kind of error whose text is shown. Its words are ours and never quote the input. */
export class UserError extends Error {
  readonly code: string;
  readonly remedy: string;
  readonly columns?: ColumnChoice;

  constructor(code: string, message: string, remedy: string, columns?: ColumnChoice) {
    super(message);
    this.name = 'UserError';
    this.code = code;
    this.remedy = remedy;
    this.columns = columns;
  }
}

/** A `password-needed` error of a file that a key file may open too. */
export class PasswordOrKeyFileNeeded extends UserError {
  constructor(message: string) {
    super('password-needed', message, 'Give its password, its key file, or both.');
  }
}

/** The `code` of a system or library error, such as `ENOENT`. Unlike its message, it cannot quote input. */
export function systemCode(error: unknown): string | undefined {
  const code = error instanceof Object && 'code' in error ? error.code : undefined;
  return typeof code === 'string' && /^[A-Z][A-Z\d_]{1,60}$/.test(code) ? code : undefined;
}

export function fromProblem({ code, message, remedy, columns }: Problem): UserError {
  return new UserError(code, message, remedy, columns);
}

export function asksForPassword(problem: Problem | null | undefined): problem is Problem {
  return problem?.code === 'password-needed' || problem?.code === 'wrong-password';
}

/** The workspace does not open until the user has dealt with it. */
export function keepsWorkspaceShut(problem: Problem | undefined): problem is Problem {
  return ['keychain-locked', 'key-needed', 'own-key-needed', 'database-damaged'].includes(
    problem?.code ?? '',
  );
}

/** The same error with other advice, for a front end that knows a better way on. */
export function withRemedy({ code, message, columns }: UserError, remedy: string): UserError {
  return new UserError(code, message, remedy, columns);
}

/** Says which of several files was refused, by position: its name may hold a secret. */
export function namingFile(error: unknown, index: number, count: number): unknown {
  if (count === 1 || !(error instanceof UserError)) return error;
  return new UserError(
    error.code,
    `File ${index + 1} of ${count}: ${error.message}`,
    error.remedy,
    error.columns,
  );
}
