// Pairs an audit's rows with those that its series held, and brings each row's task up to date.
import { itemRow, type FileRow } from '../kinds/file-rows.ts';
import { KINDS } from '../kinds/index.ts';
import { memoize } from '../memoize.ts';
import { inputFingerprint } from '../series/extent.ts';
import { followTargets, targetsOf, type EntryPair } from '../series/mark-targets.ts';
import { pairingRules, pairRows, type Pair, type Pairable } from '../series/pairing.ts';
import { saveAudit, type StoredAudit } from '../store/audits.ts';
import { unreadableTest, cardsEndingIn, matchedItems, type Marker } from '../store/compared-items.ts';
import type { Db } from '../store/database.ts';
import type { ExposedSecret } from '../store/exposed-secrets.ts';
import { readSiteBreaches } from '../store/site-breaches.ts';
import { lastWholeAuditOf, rowKey, tasksOfRows } from '../store/tasks.ts';
import { auditEvents } from './events.ts';
import { bareSecret, contextOf, evidenceReader, fileAsRow, rowDescriber } from './evidence.ts';
import { heldRows } from './file-rows.ts';
import { passwordChanges } from './password-age.ts';
import {
  afterAbsence,
  afterAudit,
  afterFinding,
  blankTask,
  type AuditContext,
  type SeenRow,
  type SeenSecret,
} from './rules.ts';
import { stolenPasswords } from './stolen-passwords.ts';
import type { Cause, TaskSet } from './task-set.ts';
import { statusOf, callsForAction, type Task } from './task.ts';

/** A series at the step that is being applied. */
export interface SeriesStep {
  db: Db;
  tasks: TaskSet;
  /** An audit of each of its current files, oldest first. */
  files: StoredAudit[];
  cause: Cause;
}

/** A task that no current file holds, standing in for its row. */
type TaskAsRow = Pairable & { task: Task };
type RowPair = Pair<FileRow | TaskAsRow, FileRow>;

function fileRowOf(before: RowPair[0]): FileRow | undefined {
  return before && 'file' in before ? before : undefined;
}

export interface RowTasks {
  taskOf(row: FileRow | undefined): Task | undefined;
  link(row: FileRow, task: Task): void;
  /** Adds what was found elsewhere to a row that the series holds. Gives its task, if it then has one. */
  addTo(row: FileRow, seen: SeenSecret[], finder: AuditContext): Task | undefined;
  describe: ReturnType<typeof rowDescriber>;
}

export function rowTasks({ db, tasks, cause }: SeriesStep): RowTasks {
  const linksOf = memoize((file: number) => tasksOfRows(db, file));
  const describe = rowDescriber(db);

  function taskOf(row: FileRow | undefined): Task | undefined {
    const id = row && linksOf(row.file).get(rowKey(row));
    return id ? tasks.get(id) : undefined;
  }

  function link(row: FileRow, { id }: Task): void {
    if (linksOf(row.file).has(rowKey(row))) return;
    linksOf(row.file).set(rowKey(row), id);
    tasks.link(row, id, cause.step);
  }

  function addTo(row: FileRow, seen: SeenSecret[], finder: AuditContext): Task | undefined {
    const known = taskOf(row);
    const task = known ?? blankTask(tasks.newId(row), describe(row), contextOf(row.audit));
    if (!known && afterFinding(task, seen, finder).peaks.length === 0) return undefined;
    link(row, task);
    return tasks.update(task, cause, (before) => afterFinding(before, seen, finder), auditEvents);
  }

  return { taskOf, link, addTo, describe };
}

/** `exposed` is what other audits had found by then. */
export function applyAudit(step: SeriesStep, audit: StoredAudit, exposed: ExposedSecret[]): void {
  const { db, tasks, cause } = step;
  const context = contextOf(audit);
  const byRow = rowTasks(step);
  const { rows, pairs } = pairWithSeries(step, byRow, audit, exposed);
  const rowPairs = pairs.map(([before, after, isSure]): Pair<FileRow> => [fileRowOf(before), after, isSure]);
  if (audit.awaitsMarks) followMarks(db, audit, rowPairs);
  const readEvidence = evidenceReader(db, audit, {
    rows,
    changes: passwordChanges(db, audit, rowPairs, cause.step),
    exposed: new Map(
      exposed.map(({ fingerprint, exposures }) => [fingerprint, JSON.parse(exposures) as string[]]),
    ),
    breaches: readSiteBreaches(db, audit),
  });

  const [lastWhole] = step.files;
  const isOlder =
    audit.extent === 'older' || (lastWhole?.extent === 'whole' && lastWhole.firstAudit > audit.firstAudit);
  const readings = pairs.map(([before, after]) => {
    const held = fileRowOf(before);
    const task = byRow.taskOf(after) ?? (before && 'task' in before ? before.task : byRow.taskOf(held));
    // A row that a later file has shown says more of the present than this one does.
    const isSuperseded = isOlder || (held !== undefined && held.file > audit.firstAudit);
    const seen = after ? readEvidence(after, task) : [];
    if (
      held?.items.some(({ guess }) => guess) &&
      inputFingerprint(held.audit.files) === inputFingerprint(audit.files)
    )
      for (const secret of seen) secret.isReread = true;
    return { held, after, task, isSuperseded, seen };
  });
  audit.breachedLogins = readings.filter(({ seen }) =>
    seen.some(({ reasons }) => reasons.some(({ code }) => code === 'site-breached')),
  ).length;
  const stolen = stolenPasswords(
    db,
    { ...audit, step: cause.step },
    tasks.all(),
    readings.flatMap(({ seen }) => seen),
  );
  const withStolen = (seen: SeenSecret[]): SeenSecret[] =>
    seen.map((one) => {
      const reasons = stolen.get(one.fingerprint);
      return reasons ? { ...one, reasons: [...one.reasons, ...reasons] } : one;
    });
  const present = new Set(readings.map(({ after, task }) => after && task?.id));
  const mayBeUnreadable = memoize((earlier: number) => unreadableTest(db, audit.number, earlier));
  const hasLeft = ({ id, secrets, identity }: Task): boolean =>
    !present.has(id) &&
    secrets.some(({ isGone }) => !isGone) &&
    !mayBeUnreadable(lastWholeAuditOf(db, audit.seriesNumber, id))(identity.last4);

  for (const { held, after, task, isSuperseded, seen } of readings) {
    if (after && !isSuperseded) {
      const secrets = withStolen(seen);
      if (!task && !needsTask({ subject: after.subject, secrets })) continue;
      byRow.link(after, saveSeen(step, task, byRow.describe(after, secrets), context));
    } else if (!after && context.isWhole && !isSuperseded) {
      if (task && hasLeft(task)) tasks.update(task, cause, afterAbsence, auditEvents);
    } else {
      const secrets = withStolen(after ? seen : stolen.size > 0 ? (held?.items.map(bareSecret) ?? []) : []);
      const updated =
        held && secrets.some(({ reasons }) => reasons.length > 0)
          ? byRow.addTo(held, secrets, context)
          : task;
      if (after && updated) byRow.link(after, updated);
    }
  }

  const file = fileAsRow(audit);
  if (file && !isOlder) {
    const task = tasks.all().find(({ subject }) => subject === 'file');
    if (needsTask(file) || (task && context.isWhole)) saveSeen(step, task, file, context);
  }
  tasks.save();
}

function needsTask({ subject, secrets }: Pick<SeenRow, 'subject' | 'secrets'>): boolean {
  return secrets.some(({ reasons }) => reasons.some((reason) => callsForAction(subject, reason)));
}

function saveSeen(
  { tasks, cause }: SeriesStep,
  task: Task | undefined,
  row: SeenRow,
  context: AuditContext,
): Task {
  const start = task ?? blankTask(tasks.newId(row.identity), { ...row, secrets: [] }, context);
  function change(before: Task): Task {
    const after = afterAudit(before, row, context);
    // A file that is applied again, once a later audit has been removed, is too old to fix what that audit found.
    return before.newIn > context.number && statusOf(after) === 'fixed' ? before : after;
  }
  return tasks.update(start, cause, change, auditEvents);
}

/** Pairs the audit's rows with those that the series holds, and then the rest with the tasks that have no row. */
function pairWithSeries(
  { db, tasks, files }: SeriesStep,
  byRow: RowTasks,
  audit: StoredAudit,
  exposed: ExposedSecret[],
): { rows: FileRow[]; pairs: RowPair[] } {
  const ofRows = tasks.all().filter(({ subject }) => subject !== 'file');
  const matches = matchedItems(db, audit.number);
  const markers: Marker[] = [...ofRows.map(({ identity }) => identity), ...exposed];
  const linked = (file: StoredAudit): number[] => [...tasksOfRows(db, file.firstAudit).keys()];
  const rows = KINDS[audit.kind].fileRows(db, audit, markers, [
    ...matches.map(({ number }) => number),
    ...linked(audit),
  ]);
  const isOwnFile = (file: StoredAudit): boolean => file.firstAudit === audit.firstAudit;
  // With no task before it, a first match has nothing to be paired with, unless the audit's file is not the latest.
  const wanted =
    ofRows.length > 0 || audit.firstAudit < (files.at(-1)?.firstAudit ?? 0) || audit.extent === 'older';
  const held = heldRows(db, files, (file) =>
    isOwnFile(file)
      ? rows
      : KINDS[file.kind].fileRows(db, file, wanted ? [...markers, ...matches] : [], linked(file)),
  );
  const rules = pairingRules(db, files[0], audit, rows);
  const heldTasks = new Set(held.map((row) => byRow.taskOf(row)?.id));
  const unheld = ofRows
    .filter(({ id }) => !heldTasks.has(id))
    .map((task): TaskAsRow => ({ ...task.identity, task }));

  let pairs: RowPair[] = held === rows ? rows.map((row) => [row, row, true]) : pairRows(held, rows, rules);
  const repair = (before: (FileRow | TaskAsRow)[], after: FileRow[]): RowPair[] => [
    ...pairs.filter(([one, other]) => one && other),
    ...pairRows(
      [...pairs.flatMap(([one, other]) => (!other && one) || []), ...before],
      [...pairs.flatMap(([one, other]) => (!one && other) || []), ...after],
      rules,
    ),
  ];
  // A card with no ID and no match was not read, and it can still be an earlier card that is now truncated.
  const endings = pairs.flatMap(
    ([before, after]) => (before && !after && !before.label && before.last4) || [],
  );
  const read = new Set(rows.map(({ number }) => number));
  const alike =
    endings.length > 0
      ? cardsEndingIn(db, audit.number, endings).filter(({ number }) => !read.has(number))
      : [];
  if (unheld.length + alike.length > 0)
    pairs = repair(
      unheld,
      alike.map((item) => itemRow(audit, item)),
    );
  return { rows, pairs };
}

/** Carries marks over to the paired entries. It runs once for each file, so that deleting an earlier audit moves no mark. */
function followMarks(db: Db, audit: StoredAudit, pairs: Pair<FileRow>[]): void {
  const targetsIn = memoize((file: number) => targetsOf(db, file));
  const entryPairs = pairs.map(([before, after, isSure]): EntryPair => [
    before?.entry && { entry: before.entry, targets: targetsIn(before.file) },
    after?.entry,
    isSure,
  ]);
  followTargets(db, audit, entryPairs);
  audit.awaitsMarks = false;
  saveAudit(db, audit);
}
