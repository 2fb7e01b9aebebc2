// What a front end gives the engine. It is apart from `engine-api.ts`, which depends on the parts that import this.
import type { AuditSummary, Choices, Preview, Progress } from '../shared/audits.ts';
import type { ColumnMapping } from '../shared/columns.ts';
import type { Manager } from '../shared/origin.ts';
import type { Recheck } from '../shared/overview.ts';
import type { SourceOptions } from '../shared/source-use.ts';
import type { AuditKind } from '../shared/verdicts.ts';
import type { ClientOptions } from './sources/http/api.ts';
import type { Account } from './sources/service/client/service.ts';

export interface DataKey {
  /** 64 hex digits. */
  hex: string;
  /** False when it is held only in memory. */
  lasting: boolean;
}

export interface Connection {
  /** Null when no address and credentials are set. */
  account: Account | null;
  proxyUrl?: string;
}

/** The secrets that a run needs. Plain data, so that it can be posted to a process. */
export interface Access extends Connection {
  dataKey: DataKey;
  /** The system's proxy for Pwned Passwords, as `proxyUrl` is for the account's address. */
  pwnedProxyUrl?: string;
  /** The same for the lists about sites, by origin. */
  siteProxies?: Record<string, string>;
}

export interface InputFiles {
  /** Only a card batch can have several. */
  files: ({ path: string } | { text: string } | { piped: Buffer } | { manager: Manager })[];
  password?: string;
  keyFilePath?: string;
  /** Holds what gpg decrypts, for a caller that opens the same files twice. */
  decrypted?: Map<string, Buffer>;
  /** Reads Bitwarden's own copy of the vault with no sync first. */
  cached?: boolean;
}

export interface AuditInput extends InputFiles {
  kind: AuditKind;
  columns?: ColumnMapping;
  /** Of text that is not Unicode. By default it is guessed. */
  encoding?: string;
  /** A bundled sample, to be run against the sandbox. */
  sample?: boolean;
  /** An audit whose origin is read again, in place of `files`. Its series, sources and choices are the defaults. */
  repeats?: string;
}

export interface RunOptions extends SourceOptions {
  offline?: boolean;
  concurrency?: number;
  /** The most requests that this run may send to the service, of any kind. */
  maxRequests?: number;
  /** Called for each request sent to the service. */
  onRequest?: () => void;
  /** Cancelling saves the audit as incomplete. Before anything is saved, it rejects with the code `cancelled`. */
  signal?: AbortSignal;
  /** Shorter waits, for tests. */
  timing?: ClientOptions['timing'];
  /** Called about ten times a second. */
  onProgress?: (progress: Progress) => void;
}

export interface RoundOptions extends RunOptions {
  /** Only the series that are due. */
  only?: 'due';
  /** Shows the result to the user. Its news counts as told once this has returned, and is otherwise given again. */
  tell?: (rechecks: Recheck[]) => void | Promise<void>;
}

/** An input that has been opened. Nothing is saved or sent before `run`. */
export interface Draft {
  /** The same input under other secrets, without reading it again. */
  withAccess(access: Access): Draft;
  preview(choices: Choices & RunOptions): Promise<Preview>;
  /** A fault of the service does not reject: it gives an incomplete audit. */
  run(choices: Choices & RunOptions): Promise<AuditSummary>;
}
