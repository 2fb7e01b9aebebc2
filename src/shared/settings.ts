import { z } from 'zod';
import { DEFAULT_CONCURRENCY, MAX_CONCURRENCY } from './audits.ts';
import { DEFAULT_DUE_DAYS, dueDaysSchema } from './deadlines.ts';
import { counted } from './format.ts';

export const MOST_DISMISSED = 1000;

/** Shared by the app and the command line. The service's address is kept with its credentials, in the keychain. */
export const settingsSchema = z.object({
  organisation: z.string().max(200),
  preparer: z.string().max(200),
  /** On every page of a report. Empty for none. */
  marking: z.string().max(60),
  corpusPath: z.string().max(4096).nullable(),
  /** The folder of the app's unfinished download of a corpus. */
  corpusDownloadPath: z.string().max(4096).nullable(),
  /** Vault audits ask Pwned Passwords. */
  pwned: z.boolean(),
  /** Audits older than this are removed for good. Null keeps them all. */
  retentionDays: z.int().min(1).max(36_500).nullable(),
  dueDays: dueDaysSchema,
  concurrency: z.int().min(1).max(MAX_CONCURRENCY),
  /** The most requests to the service for one round of re-checks of all series. */
  recheckMaxRequests: z.int().min(1).nullable(),
  theme: z.enum(['system', 'light', 'dark']),
  /** The first-run screen has been passed. */
  welcomed: z.boolean(),
  /** When the command line last signed in or out. The keychain gives an open window no sign of it. */
  accountChangedAt: z.iso.datetime().nullable(),
  /** Each names an audit and one of its reminders. */
  dismissedReminders: z.array(z.string().max(80)).max(MOST_DISMISSED),
  /** The ID of the recovery key that the user has been asked to keep. */
  recoveryKeyAsked: z.string().max(16).nullable(),
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  organisation: '',
  preparer: '',
  marking: 'Confidential',
  corpusPath: null,
  corpusDownloadPath: null,
  pwned: false,
  retentionDays: null,
  dueDays: DEFAULT_DUE_DAYS,
  concurrency: DEFAULT_CONCURRENCY,
  recheckMaxRequests: null,
  theme: 'system',
  welcomed: false,
  accountChangedAt: null,
  dismissedReminders: [],
  recoveryKeyAsked: null,
};

/** Where secrets come from at present. It holds none of them. */
export interface AccessStatus {
  baseUrl: string | null;
  /** `memory`: typed into the app while no keychain was available, and gone when it quits. */
  credentials: 'environment' | 'keychain' | 'memory' | null;
  dataKey: 'environment' | 'keychain' | 'memory';
  /** The path of the file that holds the database key, if one does. */
  keyFile: string | null;
  keychain: 'available' | 'locked' | 'missing' | 'unused';
}

/** Empty with no service address. */
export function describeUsage(requestsThisMonth: number | null): string {
  return requestsThisMonth === null
    ? ''
    : `${counted(requestsThisMonth, 'request')}, as counted on this computer`;
}

export const MEMORY_KEY_COST =
  'The data key is held in memory only. Audits and reports work, but an interrupted audit needs its file to finish, nothing can be kept for re-checks, comparisons cannot show a fix, and the signer of an evidence pack cannot be pinned.';

export const KEY_FILE_COST =
  'Keep that file: the history opens only with it, or with the recovery key. It protects less than a keychain, since whoever can read your files can read it.';

export interface ConnectionTest {
  baseUrl: string;
  /** The address is the sandbox. */
  demo: boolean;
  milliseconds: number;
}
