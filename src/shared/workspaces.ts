export const MAX_WORKSPACE_NAME = 80;

/** One organisation or client, with its own database, data key and report settings. */
export interface WorkspaceInfo {
  /** It outlasts a change of name. */
  id: string;
  name: string;
  /** The one in the data folder itself, which cannot be deleted. */
  isDefault: boolean;
}

/** A workspace's name as it is stored. */
export function tidyName(name: string): string {
  return name.normalize('NFC').trim().replace(/\s+/g, ' ');
}

/** What a backup that was written or restored holds. */
export interface BackupSummary {
  audits: number;
  /** When it was made. */
  createdAt: string;
  /** Sentences that the user should read. */
  notes: string[];
}

/** A shorter one is accepted, with this advice. */
export const ADVISED_PASSPHRASE_LENGTH = 12;
export const PASSPHRASE_ADVICE =
  'Whoever has the file can try passphrases without limit, so use several random words. A lost one cannot be recovered.';
