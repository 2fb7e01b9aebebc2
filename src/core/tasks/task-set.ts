// One series' tasks while they are being changed. Each change is a new version of one, with the events between.
import { hash } from 'node:crypto';
import { dayOf } from '../../shared/days.ts';
import { policiesFrom } from '../../shared/deadlines.ts';
import type { Marks } from '../../shared/marks.ts';
import { isOutstanding, type TaskEvent } from '../../shared/tasks.ts';
import type { Verdict } from '../../shared/verdicts.ts';
import type { Pairable } from '../series/pairing.ts';
import type { Db } from '../store/database.ts';
import { readMarks } from '../store/marks.ts';
import { readPolicies, type StoredPolicy } from '../store/policies.ts';
import type { Owner } from '../store/series.ts';
import {
  allVersions,
  decisionStep,
  isTaskIdTaken,
  MATCH_NAME_LENGTH,
  PRESENT,
  versionsById,
  versionsInScope,
  rerankVersion,
  taskWriter,
  type TaskWriter,
  type Match,
  type TaskColumns,
  type TaskVersion,
} from '../store/tasks.ts';
import { expiryEvents } from './events.ts';
import { onDay } from './rules.ts';
import { decidedUntil, markFactors, statusOf, urgencyOf, type Secret, type Task } from './task.ts';

const ID_BYTES = 6;

export function parseTask({ id, state }: Pick<TaskVersion, 'id' | 'state'>): Task {
  return Object.assign(JSON.parse(state) as Task, { id });
}

export function taskIdText(id: number): string {
  return `t${id.toString(36)}`;
}

export function taskIdFrom(text: string): number {
  return /^t[\da-z]{1,10}$/.test(text) ? Number.parseInt(text.slice(1), 36) : 0;
}

/** The worst match that is known of the secret. */
export function matchOf({ reasons }: Secret): Verdict | null {
  return (
    (['exposed', 'dictionary', 'possible'] as const).find((code) =>
      reasons.some((one) => one.code === code),
    ) ?? null
  );
}

/** The same wherever the workspace holds the secret. An address's key is so under any data key, and its fingerprint is not. */
export function secretName({ id, identity }: Task, { kind, fingerprints }: Secret): string {
  return (kind === 'email' ? identity.key : Object.values(fingerprints).at(-1)) ?? String(id);
}

function matchesOf(task: Task): Match[] {
  return task.secrets.flatMap((secret): Match[] => {
    const verdict = matchOf(secret);
    const ids = secret.reasons.flatMap(({ exposures = [] }) => exposures.map(({ id }) => id));
    if (secret.isGone || (!verdict && ids.length === 0)) return [];
    const name = secretName(task, secret).slice(0, MATCH_NAME_LENGTH);
    return [[secret.kind, verdict, name, [...new Set(ids)]]];
  });
}

function columnsOf(task: Task, marks: Map<string, Marks>): TaskColumns {
  const matches = matchesOf(task);
  const status = statusOf(task);
  return {
    subject: task.subject,
    status,
    decidedUntil: status === 'done' || status === 'decided' ? decidedUntil(task) : null,
    hasDecisions: Number(task.secrets.some(({ decision, pastDecisions }) => decision ?? pastDecisions)),
    ...urgencyOf(task, markFactors(task, marks)),
    newIn: task.newIn,
    matches: matches.length > 0 ? JSON.stringify(matches) : null,
  };
}

function underPolicies(task: Task, all: StoredPolicy[], step: number): Task {
  const set = all.filter(({ afterAudit }) => decisionStep(afterAudit) <= step);
  const [firstSeen] = task.peaks[0] ?? [];
  if (set.length === 0 || !firstSeen || !isOutstanding(statusOf(task))) return task;
  return { ...task, policies: policiesFrom(set, firstSeen).map(({ since, days }) => ({ since, days })) };
}

/** Where a change stands in the workspace's history, and what it is put down to. */
export interface Cause extends Pick<TaskEvent, 'at' | 'auditId' | 'by' | 'request'> {
  step: number;
}

/** What is updated or linked is stored only by `save`, with which each step ends. */
export interface TaskSet extends Pick<TaskWriter, 'link' | 'save'> {
  all(): Task[];
  /** Reads these tasks at once, which is far quicker than one by one. */
  load(ids: number[]): Task[];
  get(id: number): Task | undefined;
  /** The same row gets the same ID whenever the series is replayed. */
  newId(identity: Pairable): number;
  /** `task` need not have been saved before. Nothing is written if `change` changes nothing. Gives the result. */
  update(
    task: Task,
    cause: Cause,
    change: (task: Task) => Task,
    events: (before: Task, after: Task) => TaskEvent['event'][],
  ): Task;
}

export function openTaskSet(db: Db, owner: Owner): TaskSet {
  const marks = readMarks(db, owner);
  const policies = readPolicies(db);
  const writer = taskWriter(db, owner);
  const known = new Map<number, { task: Task; version: number; state: string }>();
  let isWhole = false;

  function remember(versions: TaskVersion[]): void {
    for (const stored of versions)
      if (!known.has(stored.id)) known.set(stored.id, { ...stored, task: parseTask(stored) });
  }

  function load(ids: number[]): Task[] {
    const missing = isWhole ? [] : ids.filter((id) => !known.has(id));
    if (missing.length > 0) remember(versionsById(db, PRESENT, missing));
    return ids.flatMap((id) => known.get(id)?.task ?? []);
  }

  return {
    all() {
      if (!isWhole) remember(versionsInScope(db, { ...owner, step: PRESENT, today: '' }));
      isWhole = true;
      return Array.from(known.values(), ({ task }) => task);
    },
    load,
    link: writer.link,
    save: writer.save,
    get(id) {
      if (id && !isWhole && !known.has(id)) remember(versionsById(db, PRESENT, [id]));
      return known.get(id)?.task;
    },
    newId({ kind, key, label, last4, fingerprint }) {
      const names = [owner.seriesNumber, owner.demo, kind, key ?? (label ? [label, last4] : fingerprint)];
      let id = hash('sha256', JSON.stringify(names), 'buffer').readUIntBE(0, ID_BYTES) + 1;
      while (known.has(id) || isTaskIdTaken(db, id)) id++;
      return id;
    },
    update(task, { step, ...cause }, change, eventsBetween) {
      const before = onDay(task, dayOf(cause.at));
      const after = underPolicies(change(before), policies, step);
      const stored = known.get(task.id);
      const state = JSON.stringify({ ...after, id: undefined });
      if (state === stored?.state) return after;
      const events = [
        ...expiryEvents(task, before),
        ...eventsBetween(before, after).map((event) => ({ ...cause, event })),
      ];
      const version = writer.addVersion(
        task.id,
        step,
        stored?.version,
        columnsOf(after, marks),
        JSON.stringify(events),
        state,
      );
      known.set(task.id, { task: after, version, state });
      return after;
    },
  };
}

/** Marks hold for every audit of a series, so each version of its tasks is ranked again. */
export function rerankTasks(db: Db, owner: Owner): void {
  const marks = readMarks(db, owner);
  for (const stored of allVersions(db, owner)) {
    const columns = columnsOf(parseTask(stored), marks);
    if (columns.weight !== stored.weight) rerankVersion(db, stored.version, columns);
  }
}
