// Puts recorded decisions into effect, and keeps each tied to an item that is still stored.
import { tableHolding } from '../../shared/kinds.ts';
import { itemRow, type FileRow } from '../kinds/file-rows.ts';
import { vaultRows } from '../kinds/vault/file-rows.ts';
import { memoize } from '../memoize.ts';
import type { StoredAudit } from '../store/audits.ts';
import { notableItems, numberedItems, relatedItems, type ComparedItem } from '../store/compared-items.ts';
import type { Db } from '../store/database.ts';
import {
  deleteDecisions,
  unplacedDecisions,
  updateDecisions,
  type NewDecision,
  type StoredDecision,
} from '../store/decisions.ts';
import { stableKey } from '../store/marks.ts';
import { readRequests, type StoredRequest } from '../store/requests.ts';
import { auditStep, decisionStep, rowKey, tasksOfRows, type RowPlace } from '../store/tasks.ts';
import { decisionEvent, requestEvents } from './events.ts';
import { bareSecret, contextOf, rowDescriber } from './evidence.ts';
import { afterRequest, afterWithdrawal, holdsRequest } from './request-rules.ts';
import { afterDecision, blankTask, type SeenSecret } from './rules.ts';
import type { TaskSet } from './task-set.ts';
import type { Task } from './task.ts';

/** The row whose task an item's decision belongs to. */
export function placeOf(
  audit: StoredAudit,
  { kind, row, number }: Pick<ComparedItem, 'kind' | 'row' | 'number'>,
): RowPlace {
  const { isEntry } = tableHolding(audit.kind, kind);
  return { file: audit.firstAudit, isEntry, number: isEntry ? row : number };
}

/** What finds the item in another file. Decisions of earlier formats have `target` alone, so it must not change. */
export function namesOf(audit: StoredAudit, item: ComparedItem): { target: string; alias: string } {
  const { key, label, reference, last4, fingerprint } = item;
  const byIds =
    key === null && (label || reference) ? stableKey('card', label, reference ?? '', last4 ?? '') : null;
  const target =
    key ?? byIds ?? (Buffer.from(fingerprint, 'hex').toString('base64url') || `${audit.id}.${item.number}`);
  return { target, alias: stableKey(label) };
}

/**
 * `audits` has an audit of each file that the decisions are on. They are in order, and follow the same audit. A caller
 * that has read all the `entries` that they are on saves their being read again.
 */
export function applyDecisions(
  db: Db,
  tasks: TaskSet,
  audits: StoredAudit[],
  decisions: NewDecision[],
  entries?: FileRow[],
): void {
  const describe = rowDescriber(db);
  const requests = readRequests(db);
  const files = new Map(
    [...Map.groupBy(decisions, ({ file }) => file)].flatMap(([file, own]) => {
      const audit = audits.findLast(({ firstAudit }) => firstAudit === file);
      if (!audit) return [];
      const given = entries?.filter((row) => row.file === file);
      const items =
        given?.flatMap((row) => row.items) ??
        numberedItems(
          db,
          audit.number,
          own.flatMap(({ item }) => item ?? []),
        );
      const links = tasksOfRows(
        db,
        audit.firstAudit,
        items.map((item) => placeOf(audit, item)),
      );
      let rows: Map<number, FileRow> | undefined;
      const rowOf = (item: ComparedItem): FileRow => {
        if (!placeOf(audit, item).isEntry) return itemRow(audit, item);
        rows ??= new Map((given ?? vaultRows(db, audit)).map((row) => [rowKey(row), row]));
        return rows.get(-item.row) as FileRow;
      };
      return [
        [
          file,
          {
            audit,
            context: contextOf(audit),
            links,
            rowOf,
            items: new Map(items.map((item) => [item.number, item])),
          },
        ] as const,
      ];
    }),
  );

  /** An item that needs nothing done, such as an expired card, gets its task from the first decision on it. */
  function subjectOf({ file, item: number, task, record, afterAudit }: NewDecision): [Task?, SeenSecret?] {
    if (task) return [tasks.get(task)];
    const own = files.get(file);
    const item = own?.items.get(number ?? 0);
    if (!own || !item) return [];
    const place = placeOf(own.audit, item);
    const known = tasks.get(own.links.get(rowKey(place)) ?? 0);
    if (known || !(record.input ?? record.request)) return [known, bareSecret(item)];
    const row = own.rowOf(item);
    const made = blankTask(tasks.newId(row), describe(row), own.context);
    own.links.set(rowKey(place), made.id);
    tasks.link(place, made.id, decisionStep(afterAudit));
    return [made, bareSecret(item)];
  }

  function apply(decision: NewDecision): void {
    const { record, afterAudit } = decision;
    const request = requests.get(record.request?.number ?? 0);
    // A request whose own file has been deleted can come to be replayed after its withdrawal, and is then ignored.
    if (record.request && (!request || afterAudit >= (request.withdrawnIn ?? Infinity))) return;
    const [task, seen] = subjectOf(decision);
    if (!task) return;
    const cause = { step: decisionStep(afterAudit), at: record.at, by: record.by, request: request?.number };
    const context = files.get(decision.file)?.context;
    if (request && seen && context) {
      tasks.update(
        task,
        cause,
        (before) => afterRequest(before, seen, context, record, request),
        requestEvents,
      );
      return;
    }
    const events = record.at ? [decisionEvent(record.input)] : [];
    tasks.update(
      task,
      cause,
      (before) => afterDecision(before, seen, record),
      () => events,
    );
  }

  tasks.load([...files.values()].flatMap(({ links }) => [...links.values()]));
  decisions.forEach(apply);
  tasks.save();
}

export function applyWithdrawal(tasks: TaskSet, request: StoredRequest): void {
  const { number, withdrawnIn, withdrawnAt, withdrawnBy } = request;
  const cause = {
    step: auditStep(withdrawnIn ?? 0),
    at: withdrawnAt ?? '',
    by: withdrawnBy ?? '',
    request: number,
  };
  for (const task of tasks.all().filter((one) => holdsRequest(one, number)))
    tasks.update(
      task,
      cause,
      (before) => afterWithdrawal(before, request),
      () => ['withdrawn'],
    );
  tasks.save();
}

/**
 * Ties each decision whose file has left the series to the same item in the nearest other file. One that no file has
 * an item for is removed, so that no fingerprint outlasts its audits. Gives the earliest audit that any now follows.
 */
export function placeDecisions(db: Db, series: number, audits: StoredAudit[]): number | undefined {
  const unplaced = unplacedDecisions(db, series);
  if (unplaced.length === 0) return undefined;
  const firsts = audits.filter(
    (audit, index) => audits.findIndex(({ firstAudit }) => firstAudit === audit.firstAudit) === index,
  );
  const markers = unplaced.flatMap(({ record }) => [
    { key: record.target },
    { fingerprint: record.fingerprint ?? '' },
  ]);
  const lacksFingerprint = unplaced.some(({ record }) => !record.fingerprint);
  const itemsByName = memoize((audit: StoredAudit) => {
    const items = [
      ...relatedItems(db, audit.number, markers),
      ...(lacksFingerprint ? notableItems(db, audit.number) : []),
    ];
    const named = items.flatMap((item) => {
      const { target, alias } = namesOf(audit, item);
      return [target, alias + item.fingerprint, item.fingerprint].map((name) => ({ name, item }));
    });
    return Map.groupBy(named, ({ name }) => name);
  });

  const placed = unplaced.flatMap((decision): StoredDecision[] => {
    const { record, afterAudit, file } = decision;
    const own = firsts.filter(({ demo }) => Number(demo) === decision.demo);
    const nearest = [
      ...own.filter(({ firstAudit }) => firstAudit === file),
      ...own.filter(({ number }) => number <= afterAudit).reverse(),
      ...own.filter(({ number }) => number > afterAudit),
    ];
    const isSameSecret = ({ fingerprint }: ComparedItem): boolean =>
      (record.fingerprint ?? fingerprint) === fingerprint;
    const names = [record.target, `${record.alias}${record.fingerprint}`];
    const attempts = [
      { names, isExact: true },
      { names, isExact: false },
      // A request is about the password, whatever its entry is now called. A decision must not pass to another entry.
      { names: [record.request?.fingerprint], isExact: true },
    ];
    for (const { names: wanted, isExact } of attempts) {
      for (const audit of nearest) {
        const named = wanted
          .flatMap((name) => (name && itemsByName(audit).get(name)) || [])
          .map(({ item }) => item);
        const item = isExact ? named.find(isSameSecret) : named[0];
        if (!item) continue;
        const place = {
          file: audit.firstAudit,
          item: item.number,
          afterAudit: Math.max(afterAudit, audit.number),
        };
        return [{ ...decision, ...place, record: isExact ? record : { ...record, fingerprint: null } }];
      }
    }
    return [];
  });
  updateDecisions(db, placed);
  const kept = new Set(placed.map(({ number }) => number));
  deleteDecisions(
    db,
    unplaced.flatMap(({ number }) => (kept.has(number) ? [] : number)),
  );
  return unplaced.reduce((earliest, { afterAudit }) => Math.min(earliest, afterAudit), Infinity);
}
