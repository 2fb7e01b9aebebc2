// Fills in the rows that a table's SQL has picked.
import { FINDINGS, type Finding } from '../../shared/findings.ts';
import type { Entry, Item } from '../../shared/items.ts';
import { itemTable } from '../../shared/kinds.ts';
import type { TableRow } from '../../shared/table.ts';
import { isOutstanding } from '../../shared/tasks.ts';
import { isMatch, worse, type Verdict } from '../../shared/verdicts.ts';
import { markReader } from '../series/marks.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { readAddressLinks, readEntries } from '../store/entries.ts';
import { itemsByNumber, itemsOfEntries } from '../store/item-pages.ts';
import { labelOf } from '../store/item-rows.ts';
import { readMarks, taskOwners } from '../store/marks.ts';
import type { AuditScope, RowRef } from '../store/table-query.ts';
import { tasksOfRows, versionsById } from '../store/tasks.ts';
import {
  adviceOn,
  decisionsOf,
  describeFinding,
  factsOf,
  faultsOf,
  NO_TASK,
  taskOn,
} from '../tasks/facts.ts';
import { taskIdText } from '../tasks/task-set.ts';
import type { Task } from '../tasks/task.ts';
import { itemReader } from './items.ts';

/** What a file holds of a row, and its task. */
interface Content extends Pick<TableRow, 'auditId' | 'subject' | 'title' | 'entry' | 'items' | 'addresses'> {
  task: Task | undefined;
}

function tasksById(db: Db, scope: AuditScope, ids: number[]): Map<number, Task> {
  return new Map(
    versionsById(db, scope.step, ids).map((version) => [version.id, taskOn(version, scope.today)]),
  );
}

function taskFinder(
  db: Db,
  scope: AuditScope,
  audit: StoredAudit,
  isEntry: boolean,
  numbers: number[],
): (number: number) => Task | undefined {
  const links = tasksOfRows(
    db,
    audit.firstAudit,
    numbers.map((number) => ({ isEntry, number })),
  );
  const tasks = tasksById(db, scope, [...links.values()]);
  return (number) => tasks.get(links.get(isEntry ? -number : number) ?? 0);
}

function itemContents(
  db: Db,
  scope: AuditScope,
  audit: StoredAudit,
  numbers: number[],
): Map<number, Content> {
  const toItem = itemReader(db, audit);
  const taskOf = taskFinder(db, scope, audit, false, numbers);
  return new Map(
    itemsByNumber(db, audit, numbers).map((row) => {
      const task = taskOf(row.number);
      const item = toItem(row, task);
      const [subject] = itemTable(audit.kind).subjects;
      return [
        row.number,
        { auditId: audit.id, subject, title: item.label, entry: null, items: [item], addresses: [], task },
      ];
    }),
  );
}

export function shownEntries(db: Db, audit: StoredAudit, rows: number[]): Entry[] {
  const marks = markReader(db, audit);
  return readEntries(db, audit.number, rows).map(
    ({ key, minor: _minor, otherSites: _sites, editedAt: _edited, hasPasskey: _passkey, ...entry }) => ({
      ...entry,
      title: labelOf({ label: entry.title, row: entry.row }),
      folder: entry.folders[0] ?? '',
      ...marks.applyingTo({ key, folders: entry.folders }),
    }),
  );
}

function entryContents(db: Db, scope: AuditScope, audit: StoredAudit, rows: number[]): Map<number, Content> {
  const toItem = itemReader(db, audit);
  const taskOf = taskFinder(db, scope, audit, true, rows);
  const items = Map.groupBy(itemsOfEntries(db, audit, rows), ({ row }) => row);
  const links = readAddressLinks(db, audit.number, rows);
  const addresses = itemContents(db, scope, audit, [...new Set(links.map(({ item }) => item))]);
  const linksByRow = Map.groupBy(links, ({ row }) => row);
  return new Map(
    shownEntries(db, audit, rows).map((entry) => {
      const task = taskOf(entry.row);
      const content: Content = {
        auditId: audit.id,
        subject: 'login',
        title: entry.title,
        entry,
        items: (items.get(entry.row) ?? []).map((row) => toItem(row, task)),
        addresses: (linksByRow.get(entry.row) ?? []).flatMap(({ item }) => addresses.get(item)?.items ?? []),
        task,
      };
      return [entry.row, content];
    }),
  );
}

/** The rows that `refs` point to, in that order. One that does not exist is left out. */
export function tableRows(db: Db, scope: AuditScope, isEntry: boolean, refs: RowRef[]): TableRow[] {
  const byAudit = Map.groupBy(refs, ({ audit }) => audit);
  const contents = new Map(
    [scope.audit, ...scope.others].flatMap((audit) => {
      const numbers = byAudit.get(audit.number)?.flatMap(({ number }) => number ?? []);
      return numbers
        ? [[audit.number, (isEntry ? entryContents : itemContents)(db, scope, audit, numbers)] as const]
        : [];
    }),
  );
  const rowless = tasksById(
    db,
    scope,
    (byAudit.get(null) ?? []).map(({ key }) => -key),
  );
  const toRow = rowWriter(db, scope);
  return refs.flatMap(({ key, audit, number }) => {
    const task = rowless.get(-key);
    const content = task
      ? {
          auditId: null,
          subject: task.subject,
          title: task.title,
          entry: null,
          items: [],
          addresses: [],
          task,
        }
      : contents.get(audit ?? 0)?.get(number ?? 0);
    return content ? toRow(key, content) : [];
  });
}

function rowWriter(db: Db, scope: AuditScope): (number: number, content: Content) => TableRow {
  const marks = readMarks(db, scope);
  const owners = taskOwners(marks);
  // The weightiest fault is the same on row after row, and so tells them apart least.
  const counts = scope.audit.totals.findings;
  const rarestFirst = FINDINGS.toSorted((first, second) => counts[first] - counts[second]);

  return (number, { task, ...content }) => {
    const { subject, items, addresses } = content;
    const facts = task ? factsOf(task, marks, scope) : NO_TASK;
    const secrets = task && isOutstanding(facts.status) ? task.secrets.filter(({ isGone }) => !isGone) : [];
    const reasons = secrets.flatMap((secret) => secret.reasons);
    const verdict = items.reduce<Verdict>((worst, item) => worse(worst, item.verdict), 'skipped');
    const isOwn = (finding: Finding): boolean => items.some(({ findings }) => findings.includes(finding));
    const sharedBy = reasons.reduce((most, reason) => Math.max(most, reason.sharedBy ?? 1), 1);
    const exposureIds = [
      ...[...items, ...addresses].flatMap((item) => item.exposureIds),
      ...reasons.flatMap(({ exposures = [] }) => exposures.map(({ id }) => id)),
    ];
    const decided: Pick<Item, 'decision'>[] =
      items.length > 0 ? items : (task?.secrets.map(decisionsOf) ?? []);
    return {
      number,
      taskId: task && facts.status ? taskIdText(task.id) : null,
      ...content,
      owners: content.entry?.owners ?? [owners.get(task?.id ?? 0) ?? []].flat(),
      ...facts,
      ...adviceOn(subject, items, facts),
      decision: decided.find(({ decision }) => decision)?.decision ?? null,
      verdict,
      findings: FINDINGS.filter(isOwn),
      sharedBy,
      exposureIds: [...new Set(exposureIds)],
      faults: [
        ...(task ? faultsOf(task, facts, verdict, scope) : []),
        ...rarestFirst
          .filter((one) => isOwn(one) || (isOutstanding(facts.status) && facts.reasons.includes(one)))
          .map((one) => describeFinding(one, sharedBy)),
      ],
      matchedOn:
        reasons.flatMap(({ code, since }) => (isMatch(code as Verdict) ? since : [])).sort()[0] ?? null,
    };
  };
}
