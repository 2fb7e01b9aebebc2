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
import { input, type AnswersOf } from './contract.ts';
import type { DownloadStatus, InspectedCorpus } from './corpus.ts';
import type { DomainCheck, DomainListing } from './domains.ts';
import type { Erasure } from './erasure.ts';
import type { Problem } from './errors.ts';
import type { FetchedExposure } from './exposures.ts';
import type { ListMatch } from './id-list.ts';
import { MANAGERS, type Manager } from './origin.ts';
import type { Recheck } from './overview.ts';
import { changeListSchema, QUERY_INPUTS } from './queries.ts';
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
  saveSettings: input(
    QUERY_INPUTS.saveSettings.omit({ corpusPath: true, corpusDownloadPath: true }).shape,
  ).gives<Settings>(),

  appState: input({}).gives<AppState>(),
  signIn: input(account.shape).gives<AppState>(),
  signOut: input({}).gives<AppState>(),
  /** With no account, tests the one in use. */
  testConnection: input({ account: account.optional() }).gives<ConnectionTest>(),
  /** Opens a dialog and checks the choice; `none` stops using one. */
  chooseCorpus: input({ layout: z.enum(['file', 'folder', 'none']) }).gives<{
    settings: Settings;
    estimatedHashes: number | null;
    notes: string[];
  }>(),
  /** The one in use. */
  corpus: input({}).gives<InspectedCorpus | null>(),
  corpusDownload: input({}).gives<DownloadStatus | null>(),
  /** `new` opens a dialog, and `in-use` updates the corpus in the settings. */
  startCorpusDownload: input({ into: z.enum(['new', 'unfinished', 'in-use']) }).gives(),
  pauseCorpusDownload: input({}).gives(),
  /** Leaves its files where they are. */
  dismissCorpusDownload: input({}).gives(),
  /** Then checks this workspace's vaults against them. `folder` opens a dialog, and gives null when it is dismissed. */
  updateSiteLists: input({ from: z.enum(['network', 'folder']) }).gives<SiteLists | null>(),
  removeSiteLists: input({}).gives(),

  /** The one that this page shows. */
  workspace: input({}).gives<WorkspaceInfo>(),
  listWorkspaces: input({}).gives<WorkspaceInfo[]>(),
  /** What is open in each, by its ID. Apart from the list, since it opens every database. */
  workspaceSummaries: input({}).gives<Record<string, WorkspaceSummary | null>>(),
  /** Loads the page afresh, in that workspace. */
  showWorkspace: input({ id }).gives(),
  createWorkspace: input({ name: text }).gives<WorkspaceInfo>(),
  renameWorkspace: input({ id, name: text }).gives<WorkspaceInfo>(),
  /** Gives a sentence for the user, if there is need of one. */
  deleteWorkspace: input({ id, typedName: text }).gives<string | null>(),
  /** Opens a save dialog, and gives null when it is dismissed. */
  saveBackup: input({ password: text }).gives<(BackupSummary & { file: ChosenFile }) | null>(),
  restoreBackup: input({ file: id, password: text }).gives<BackupSummary>(),
  /** The one secret that is sent to the page, and only when the user asks for it. */
  recoveryKey: input({}).gives<string>(),
  copyRecoveryKey: input({}).gives(),
  /** The ways on from a workspace that does not open. */
  retryKey: input({}).gives(),
  restoreKey: input({ key: text }).gives(),
  usePresentKey: input({}).gives(),
  /** Gives the folder that the database is kept in. */
  setAside: input({}).gives<ChosenFile>(),

  /** Opens a dialog; empty when it is dismissed. */
  chooseFiles: input({ purpose: z.enum(['audit', 'key-file', 'pack', 'backup', 'list']) }).gives<
    ChosenFile[]
  >(),
  /** Files that the system asked the app to open since the last call. */
  takeOpenedFiles: input({}).gives<ChosenFile[]>(),
  /** Looks into the input in a process of its own, and closes any draft. A password serves for `openDraft` too. */
  recogniseInput: input({ input: z.union([files, pasted]), password: unlock.password }).gives<Recognised>(),
  /** Reads files, pasted text or the bundled sample, in a process of its own, and sends nothing. Replaces any draft before it. */
  openDraft: input({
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
  }).gives<Preview>(),
  /** The password managers whose programs are on this computer. */
  installedManagers: input({}).gives<Manager[]>(),
  /** With `pwned`, shows the audit as it would be with Pwned Passwords turned on. */
  previewDraft: input({ choices: choicesSchema, pwned: z.literal(true).optional() }).gives<Preview>(),
  discardDraft: input({}).gives(),
  startDraft: input({ choices: choicesSchema }).gives<Job>(),
  /** A job that fails with `password-needed` or `wrong-password` can be started again with one. */
  resumeAudit: input({
    id,
    maxRequests: requestLimitSchema,
    /** Asks Pwned Passwords, even if the audit was made with --no-pwned. */
    pwned: z.literal(true).optional(),
    files: z.array(id).max(100).optional(),
    text: z.string().max(50_000_000).optional(),
    ...unlock,
  }).gives<Job>(),
  recheckAudit: input({ id, maxRequests: requestLimitSchema }).gives<Job>(),
  /** Re-checks every series that kept its look-ups, as one job. */
  recheckAll: input({}).gives<Job>(),
  /** Audits the invented company's files and their history, in place of any samples before. */
  addSamples: input({}).gives(),
  removeSamples: input({}).gives(),
  /** Removes one person, by address or by the merchant's ID, from every audit and task. */
  erase: input({ text: text.trim().min(1), dryRun: z.boolean().optional() }).gives<Erasure>(),
  cancelJob: input({ jobId: id }).gives(),
  /** Those still running, for a window that has just loaded. */
  jobs: input({}).gives<Job[]>(),

  /** `demo` asks the bundled sandbox. */
  listDomains: input({ demo: z.boolean(), webhooks: z.boolean().optional() }).gives<DomainListing>(),
  checkDomain: input({ demo: z.boolean(), domain: text }).gives<DomainCheck>(),
  fetchExposure: input({ demo: z.boolean(), exposureId: text }).gives<FetchedExposure>(),

  controls: input(reportOptionsSchema.shape).gives<ControlResult[]>(),
  /** The HTML report, at an address that only a sandboxed frame in our window can load. */
  previewReport: input(reportOptionsSchema.shape).gives<{ url: string }>(),
  /** These open a save dialog, and give null when it is dismissed. */
  saveReport: input({
    ...reportOptionsSchema.shape,
    format: z.enum(REPORT_FORMATS),
  }).gives<ChosenFile | null>(),
  savePeriodPack: input(periodOptionsSchema.shape).gives<ChosenFile | null>(),
  savePeriodReport: input(periodOptionsSchema.shape).gives<ChosenFile | null>(),
  /** Asks for a folder, and makes a new one in it. */
  saveHandouts: input(handoutOptionsSchema.shape).gives<ChosenFile | null>(),
  savePersonHandouts: input({ person: QUERY_INPUTS.person.shape.text }).gives<ChosenFile | null>(),
  saveActionList: input(
    reportOptionsSchema.pick({ id: true, onlyNew: true }).shape,
  ).gives<ChosenFile | null>(),
  saveChanges: input(changeListSchema.shape).gives<ChosenFile | null>(),
  saveActivity: input({}).gives<ChosenFile | null>(),
  /** The rows of the table that a list of IDs names. A wrong file may hold secrets, so a process of its own reads it. */
  matchList: input({
    id,
    list: z.union([z.object({ files: z.array(id).length(1) }), pasted]),
  }).gives<ListMatch>(),
  /** To the clipboard. Gives how many. */
  copyRows: input(QUERY_INPUTS.rowsAsText.shape).gives<number>(),
  /** In the system's browser. `host` is what the user was shown, and must be that of the entry's page. */
  openChangePassword: input({ id, row: z.int().min(1), host: text }).gives(),
  /** Shows a saved file in the file manager. */
  revealFile: input({ file: id }).gives(),
  verifyPack: input({ file: id, pin: text.optional(), earlier: id.optional() }).gives<PackCheck>(),
};

export interface ChosenFile {
  token: string;
  /** With any card number withheld. */
  name: string;
}

export interface AppState {
  version: string;
  electronVersion: string;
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

export type CallOutputs = AnswersOf<typeof CALL_INPUTS>;

export type CallName = keyof typeof CALL_INPUTS;
export type CallInput<Name extends CallName> = z.infer<(typeof CALL_INPUTS)[Name]>;
export type Outcome<Value> = { ok: true; value: Value } | { ok: false; problem: Problem };

export type MenuCommand =
  | 'new'
  | 'open-file'
  | 'report'
  | 'find'
  | 'overview'
  | 'verify'
  | 'activity'
  | 'settings'
  | 'help';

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
