import { counted, formatAge, formatCount, joined } from './format.ts';
import type { OpenCounts } from './tasks.ts';

export const MAX_WORKSPACE_NAME = 80;

/** One organisation or client, with its own database, data key and report settings. */
export interface WorkspaceInfo {
  /** It outlasts a change of name. */
  id: string;
  name: string;
  /** The one in the data folder itself, which cannot be deleted. */
  isDefault: boolean;
}

/** Counts over a workspace's series, without its demos. It names nothing, since other workspaces show it. */
export interface WorkspaceSummary {
  series: number;
  demos: number;
  open: number;
  /** How many of the open tasks are urgent. */
  urgent: number;
  priorities: OpenCounts;
  overdue: number;
  /** Open tasks with news since their series was last opened. */
  new: number;
  notChecked: number;
  /** Series whose latest audit lacks answers. */
  incomplete: number;
  /** When any series was last looked up in full. */
  checkedAt: string | null;
  /** Series whose interval calls for a re-check, demos included, and those that need a new file. */
  rechecksDue: number;
  filesDue: number;
}

/** What is open in a workspace, in a line. Null stands for one whose database could not be read. */
export function describeSummary(summary: WorkspaceSummary | null): string {
  if (!summary) return 'Could not be read';
  const { series, demos, open, urgent, overdue, notChecked, incomplete } = summary;
  if (series === 0) return demos > 0 ? 'Demos only' : 'No audits';
  const nothing = notChecked + incomplete > 0 ? 'Nothing open so far' : 'Nothing open';
  return joined(', ', [
    `${open > 0 ? `${formatCount(open)} open` : nothing} in ${counted(series, 'series', 'series')}`,
    urgent > 0 && `${formatCount(urgent)} to fix now`,
    overdue > 0 && `${formatCount(overdue)} overdue`,
    notChecked > 0 && `${formatCount(notChecked)} not checked`,
    incomplete > 0 && `${formatCount(incomplete)} incomplete`,
  ]);
}

/** Such as "Last checked 3 days ago, 1 new file due". Empty for a workspace with no audits of its own. */
export function describeLastCheck({ series, checkedAt, rechecksDue, filesDue }: WorkspaceSummary): string {
  if (series === 0) return '';
  return joined(', ', [
    checkedAt ? `Last checked ${formatAge(checkedAt)}` : 'Never checked in full',
    rechecksDue > 0 && `${counted(rechecksDue, 're-check')} due`,
    filesDue > 0 && `${counted(filesDue, 'new file')} due`,
  ]);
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
  /** The restored workspace had a retention period, which is now off. One of `notes` says so. */
  retentionTurnedOff: boolean;
  /** Sentences that the user should read. */
  notes: string[];
}

/** A shorter one is accepted, with this advice. */
export const ADVISED_PASSPHRASE_LENGTH = 12;
export const PASSPHRASE_ADVICE =
  'Whoever has the file can try passphrases without limit, so use several random words. A lost one cannot be recovered.';

export const RECOVERY_KEY_ADVICE =
  'Keep it in a password manager or on paper, away from this computer. With it and the data folder, anyone can read the audits. Without it or a backup, nobody can once this computer’s key is lost.';
