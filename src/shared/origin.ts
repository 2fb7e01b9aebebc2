// Where a series is read from: a password manager's own program, an encrypted file, or a new export each time.
import type { AuditKind } from './verdicts.ts';

/** The password managers that can be read through their own programs. */
export const MANAGERS = ['bitwarden', '1password'] as const;
export type Manager = (typeof MANAGERS)[number];

export const MANAGER_WORDS: Record<Manager, { name: string; program: string }> = {
  bitwarden: { name: 'Bitwarden', program: 'bw' },
  '1password': { name: '1Password', program: 'op' },
};

/** How a vault was read with no export. */
export interface LiveRead {
  manager: Manager;
  /** Of its program. */
  version: string;
  /** Bitwarden's program reads a copy of its own, which it last brought up to date then. */
  syncedAt?: string;
  /** That copy was read with no sync first. */
  cached?: boolean;
  /** It has an organisation's items, which the account's own export leaves out. */
  holdsShared?: boolean;
}

/** Undefined for an audit of a file. */
export function liveReadOf({ files }: { files: { live?: LiveRead }[] }): LiveRead | undefined {
  return files[0]?.live;
}

/** The program whose format the audit read, such as `bitwarden`. Empty for a card or address list. */
export function makerOf({ files }: { files: { formatId?: string }[] }): string {
  return files[0]?.formatId?.split('-')[0] ?? '';
}

/** What "Check again" would read. It names files, and never gives their paths. */
export type Origin = {
  series: string;
  kind: AuditKind;
  /** The audit whose input and choices it repeats. */
  auditId: string;
  /** As `makerOf` gives it. */
  maker: string;
  formatName: string;
} & (
  | { from: 'program'; manager: Manager; asksPassword: boolean }
  | {
      from: 'file';
      name: string;
      asksPassword: boolean;
      /** `unchanged` when it has not been written to since that audit. */
      state: 'changed' | 'unchanged' | 'moved';
      keyFile?: { name: string; hasMoved: boolean };
    }
  | { from: 'export' }
);
