import { z } from 'zod';
import {
  choicesSchema,
  requestLimitSchema,
  type AuditSummary,
  type Preview,
  type Progress,
  type Recognised,
} from './audits.ts';
import { COLUMN_ROLES } from './columns.ts';
import type { DownloadStatus, InspectedCorpus } from './corpus.ts';
import type { DomainCheck, DomainListing } from './domains.ts';
import type { Problem } from './errors.ts';
import type { FetchedExposure } from './exposures.ts';
import type { ListMatch } from './id-list.ts';
import { MANAGERS, type Manager } from './origin.ts';
import type { Recheck } from './overview.ts';
import { changeListSchema, QUERY_INPUTS, type QueryOutputs } from './queries.ts';
import {
  handoutOptionsSchema,
  periodOptionsSchema,
  REPORT_FORMATS,
  reportOptionsSchema,
  type ControlResult,
  type PackCheck,
} from './reports.ts';
import type { AccessStatus, ConnectionTest, Settings } from './settings.ts';
import type { SiteLists } from './site-lists.ts';
import { AUDIT_KINDS } from './verdicts.ts';
import type { BackupSummary, WorkspaceInfo, WorkspaceSummary } from './workspaces.ts';

const id = z.string().max(40);
const text = z.string().max(2000);
const account = z.object({ baseUrl: text, apiKey: text, apiSecret: text });
/** Files are named by `ChosenFile.token`: the renderer never gives a path. */
const unlock = { password: text.optional(), keyFile: id.optional() };

const files = z.object({ files: z.array(id).min(1).max(100) });
const pasted = z.object({ text: z.string().max(50_000_000) });

export const CALL_INPUTS = {
  ...QUERY_INPUTS,
  /** Paths are set only through main's own dialogs. */
  saveSettings: QUERY_INPUTS.saveSettings.omit({ corpusPath: true, corpusDownloadPath: true }),

  appState: z.object({}),
  signIn: account,
  signOut: z.object({}),
  /** With no account, tests the one in use. */
  testConnection: z.object({ account: account.optional() }),
  /** Opens a dialog and checks the choice; `none` stops using one. */
  chooseCorpus: z.object({ layout: z.enum(['file', 'folder', 'none']) }),
  /** The one in use. */
  corpus: z.object({}),
  corpusDownload: z.object({}),
  /** `new` opens a dialog, and `in-use` updates the corpus in the settings. */
  startCorpusDownload: z.object({ into: z.enum(['new', 'unfinished', 'in-use']) }),
  pauseCorpusDownload: z.object({}),
  /** Leaves its files where they are. */
  dismissCorpusDownload: z.object({}),
  /** Then checks this workspace's vaults against them. `folder` opens a dialog, and gives null when it is dismissed. */
  updateSiteLists: z.object({ from: z.enum(['network', 'folder']) }),
  removeSiteLists: z.object({}),

  /** The one that this page shows. */
  workspace: z.object({}),
  listWorkspaces: z.object({}),
  /** What is open in each, by its ID. Apart from the list, since it opens every database. */
  workspaceSummaries: z.object({}),
  /** Loads the page afresh, in that workspace. */
  showWorkspace: z.object({ id }),
  createWorkspace: z.object({ name: text }),
  renameWorkspace: z.object({ id, name: text }),
  deleteWorkspace: z.object({ id, typedName: text }),
  /** Opens a save dialog, and gives null when it is dismissed. */
  saveBackup: z.object({ password: text }),
  restoreBackup: z.object({ file: id, password: text }),
  /** The one secret that is sent to the page, and only when the user asks for it. */
  recoveryKey: z.object({}),
  copyRecoveryKey: z.object({}),
  /** The ways on from a workspace that does not open. */
  retryKey: z.object({}),
  restoreKey: z.object({ key: text }),
  usePresentKey: z.object({}),
  /** Gives the folder that the database is kept in. */
  setAside: z.object({}),

  /** Opens a dialog; empty when it is dismissed. */
  chooseFiles: z.object({ purpose: z.enum(['audit', 'key-file', 'pack', 'backup', 'list']) }),
  /** Files that the system asked the app to open since the last call. */
  takeOpenedFiles: z.object({}),
  /** Looks into the input in a process of its own, and closes any draft. A password serves for `openDraft` too. */
  recogniseInput: z.object({ input: z.union([files, pasted]), password: unlock.password }),
  /** Reads files, pasted text or the bundled sample, in a process of its own, and sends nothing. Replaces any draft before it. */
  openDraft: z.object({
    kind: z.enum(AUDIT_KINDS),
    input: z.union([
      files,
      pasted,
      z.object({ sample: z.literal(true) }),
      z.object({ manager: z.enum(MANAGERS), cached: z.boolean().optional() }),
      /** The origin of this audit, with its series and choices. */
      z.object({ repeats: id, cached: z.boolean().optional() }),
    ]),
    columns: z
      .object({
        roles: z.partialRecord(z.enum(COLUMN_ROLES), z.int().min(1).nullable()).optional(),
        hasHeader: z.boolean().optional(),
        carry: z.array(z.int().min(1)).max(200).optional(),
      })
      .optional(),
    encoding: z.string().max(40).optional(),
    /** Given once: they are used again for as long as the same input is opened again. */
    ...unlock,
  }),
  /** The password managers whose programs are on this computer. */
  installedManagers: z.object({}),
  /** With `pwned`, shows the audit as it would be with Pwned Passwords turned on. */
  previewDraft: z.object({ choices: choicesSchema, pwned: z.literal(true).optional() }),
  discardDraft: z.object({}),
  startDraft: z.object({ choices: choicesSchema }),
  /** A job that fails with `password-needed` or `wrong-password` can be started again with one. */
  resumeAudit: z.object({
    id,
    maxRequests: requestLimitSchema,
    /** Asks Pwned Passwords, even if the audit was made with --no-pwned. */
    pwned: z.literal(true).optional(),
    files: z.array(id).max(100).optional(),
    text: z.string().max(50_000_000).optional(),
    ...unlock,
  }),
  recheckAudit: z.object({ id, maxRequests: requestLimitSchema }),
  /** Re-checks every series that kept its look-ups, as one job. */
  recheckAll: z.object({}),
  /** Audits the invented company's files and their history, in place of any samples before. */
  addSamples: z.object({}),
  removeSamples: z.object({}),
  cancelJob: z.object({ jobId: id }),
  /** Those still running, for a window that has just loaded. */
  jobs: z.object({}),

  /** `demo` asks the bundled sandbox. */
  listDomains: z.object({ demo: z.boolean(), webhooks: z.boolean().optional() }),
  checkDomain: z.object({ demo: z.boolean(), domain: text }),
  fetchExposure: z.object({ demo: z.boolean(), exposureId: text }),

  controls: reportOptionsSchema,
  /** The HTML report, at an address that only a sandboxed frame in our window can load. */
  previewReport: reportOptionsSchema,
  /** These open a save dialog, and give null when it is dismissed. */
  saveReport: reportOptionsSchema.extend({ format: z.enum(REPORT_FORMATS) }),
  savePeriodPack: periodOptionsSchema,
  savePeriodReport: periodOptionsSchema,
  /** Asks for a folder, and makes a new one in it. */
  saveHandouts: handoutOptionsSchema,
  savePersonHandouts: z.object({ person: QUERY_INPUTS.person.shape.text }),
  saveActionList: reportOptionsSchema.pick({ id: true, onlyNew: true }),
  saveChanges: changeListSchema,
  saveActivity: z.object({}),
  /** The rows of the table that a list of IDs names. A wrong file may hold secrets, so a process of its own reads it. */
  matchList: z.object({
    id,
    list: z.union([z.object({ files: z.array(id).length(1) }), pasted]),
  }),
  /** To the clipboard. Gives how many. */
  copyRows: QUERY_INPUTS.rowsAsText,
  /** In the system's browser. `host` is what the user was shown, and must be that of the entry's page. */
  openChangePassword: z.object({ id, row: z.int().min(1), host: text }),
  /** Shows a saved file in the file manager. */
  revealFile: z.object({ file: id }),
  verifyPack: z.object({ file: id, pin: text.optional(), earlier: id.optional() }),
};

export interface ChosenFile {
  token: string;
  /** With any card number withheld. */
  name: string;
}

export interface AppState {
  version: string;
  electronVersion: string;
  platform: string;
  dataFolder: string;
  access: AccessStatus;
  /** To the service's address; null when none is set. */
  requestsThisMonth: number | null;
  /** Of the key that signs evidence packs; null when it is held only in memory. */
  signerFingerprint: string | null;
  /** Changes when the recovery key does, and tells nothing of it. */
  recoveryKeyId: string;
}

/** An audit at work in its own process. A cancelled one ends with an incomplete `audit`. */
export interface Job {
  jobId: string;
  name: string;
  demo: boolean;
  state: 'running' | 'cancelling' | 'ended';
  progress: Progress;
  /** Once ended, at least one of these is set. */
  audit: AuditSummary | null;
  problem: Problem | null;
  /** In place of `audit`, for a re-check of all series. Empty until it ends. */
  rechecks?: Recheck[];
  /** What retention removed or held back once the job was complete, as a sentence. */
  retention?: string | null;
}

export interface CallOutputs extends QueryOutputs {
  appState: AppState;
  signIn: AppState;
  signOut: AppState;
  testConnection: ConnectionTest;
  chooseCorpus: { settings: Settings; estimatedHashes: number | null; notes: string[] };
  corpus: InspectedCorpus | null;
  corpusDownload: DownloadStatus | null;
  startCorpusDownload: null;
  pauseCorpusDownload: null;
  dismissCorpusDownload: null;
  updateSiteLists: SiteLists | null;
  removeSiteLists: null;
  workspace: WorkspaceInfo;
  listWorkspaces: WorkspaceInfo[];
  workspaceSummaries: Record<string, WorkspaceSummary | null>;
  showWorkspace: null;
  createWorkspace: WorkspaceInfo;
  renameWorkspace: WorkspaceInfo;
  /** A sentence for the user, if there is need of one. */
  deleteWorkspace: string | null;
  saveBackup: (BackupSummary & { file: ChosenFile }) | null;
  restoreBackup: BackupSummary;
  recoveryKey: string;
  copyRecoveryKey: null;
  retryKey: null;
  restoreKey: null;
  usePresentKey: null;
  setAside: ChosenFile;
  chooseFiles: ChosenFile[];
  takeOpenedFiles: ChosenFile[];
  recogniseInput: Recognised;
  openDraft: Preview;
  installedManagers: Manager[];
  previewDraft: Preview;
  discardDraft: null;
  startDraft: Job;
  resumeAudit: Job;
  recheckAudit: Job;
  recheckAll: Job;
  addSamples: null;
  removeSamples: null;
  cancelJob: null;
  jobs: Job[];
  listDomains: DomainListing;
  checkDomain: DomainCheck;
  fetchExposure: FetchedExposure;
  controls: ControlResult[];
  previewReport: { url: string };
  saveReport: ChosenFile | null;
  savePeriodPack: ChosenFile | null;
  savePeriodReport: ChosenFile | null;
  saveHandouts: ChosenFile | null;
  savePersonHandouts: ChosenFile | null;
  saveActionList: ChosenFile | null;
  saveChanges: ChosenFile | null;
  saveActivity: ChosenFile | null;
  revealFile: null;
  matchList: ListMatch;
  copyRows: number;
  openChangePassword: null;
  verifyPack: PackCheck;
}

export type CallName = keyof typeof CALL_INPUTS;
export type CallInput<Name extends CallName> = z.infer<(typeof CALL_INPUTS)[Name]>;
export type Outcome<Value> = { ok: true; value: Value } | { ok: false; problem: Problem };

export type MenuCommand =
  'new' | 'open-file' | 'report' | 'find' | 'overview' | 'verify' | 'activity' | 'settings' | 'help';

export type AppEvent =
  | { type: 'job'; job: Job }
  | { type: 'menu'; command: MenuCommand }
  /** Call `takeOpenedFiles`. */
  | { type: 'files-opened' }
  /** A re-check in another workspace needs attention. */
  | { type: 'news-elsewhere' }
  /** The user clicked a notification. */
  | { type: 'show-audit'; id: string };

/** `window.exposureAudit`: all that the renderer can reach. */
export interface Bridge {
  call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<Outcome<CallOutputs[Name]>>;
  /** Takes files dropped on the window. */
  dropFiles(files: File[]): Promise<Outcome<ChosenFile[]>>;
  /** Gives the function that unsubscribes. */
  onEvent(listener: (event: AppEvent) => void): () => void;
}
