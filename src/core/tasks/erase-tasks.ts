// Takes a person out of every version of every task. Statuses, reasons and histories stay.
import { randomInt } from 'node:crypto';
import type { Decision } from '../../shared/marks.ts';
import { isOwner } from '../series/people.ts';
import type { Db } from '../store/database.ts';
import { redactJson, type Person, type PersonRows } from '../store/person-rows.ts';
import { rewriteVersion, storedVersions, tasksOfRows, type StoredVersion } from '../store/tasks.ts';
import { parseTask } from './task-set.ts';
import type { Task } from './task.ts';

export const ERASED = 'Erased';

type Said = Pick<Decision, 'owner' | 'approver' | 'reason' | 'ticket'>;

/** `redactNote` is for what a user has typed, where their IDs go too. */
type NamedInNotes = Person & { redactNote: Person['redact'] };

export interface PersonTasks {
  /** Every version of the tasks that are about them. */
  own: StoredVersion[];
  /** The versions of other tasks whose decisions name them. */
  mentioning: StoredVersion[];
  /** How many tasks have a decision that they own or approved. */
  ownerships: number;
}

function decisionsOf({ secrets }: Task): Said[] {
  return secrets.flatMap(({ decision, pastDecisions = [] }) =>
    decision ? [decision, ...pastDecisions] : pastDecisions,
  );
}

/** A task can have outlasted every audit of its row, so it is known by its own names too. */
function isNamed({ name, addressKey, redact }: Person, { subject, identity }: Task): boolean {
  const { key, label, username = '', reference } = identity;
  if (subject === 'card') return [label, reference].some((id) => id?.toLowerCase() === name);
  return key === addressKey || [label, username].some((text) => redact(text) !== text);
}

/** The task as it is stored once it no longer names the person as an owner, in a note or by their address. */
function redactedState(task: Task, person: NamedInNotes): string {
  for (const decision of decisionsOf(task)) {
    for (const role of ['owner', 'approver'] as const)
      if (isOwner(person, decision[role])) decision[role] = ERASED;
    for (const note of ['reason', 'ticket'] as const)
      if (decision[note]) decision[note] = person.redactNote(decision[note]);
  }
  return redactJson(JSON.stringify({ ...task, id: undefined }), person.redact);
}

export function tasksOfPerson(db: Db, person: NamedInNotes, { entries, items }: PersonRows): PersonTasks {
  const places = [
    ...entries.map(({ file, row }) => ({ file, isEntry: true, number: row })),
    ...items.flatMap(({ file, number, isOfEntry }) => (isOfEntry ? [] : { file, isEntry: false, number })),
  ];
  const ids = new Set(
    [...Map.groupBy(places, ({ file }) => file)].flatMap(([file, own]) => [
      ...tasksOfRows(db, file, own).values(),
    ]),
  );
  const name = JSON.stringify(person.name).slice(1, -1);
  const mayName = (state: string): boolean =>
    state.toLowerCase().includes(name) || redactJson(state, person.redactNote) !== state;
  const holding = storedVersions(db, [...ids], mayName).map((version) => ({
    version,
    task: parseTask(version),
  }));
  for (const { task } of holding) if (isNamed(person, task)) ids.add(task.id);
  const owned = holding.filter(({ task }) =>
    decisionsOf(task).some(({ owner, approver }) => isOwner(person, owner) || isOwner(person, approver)),
  );
  return {
    own: storedVersions(db, [...ids]),
    mentioning: holding
      .map(({ version }) => version)
      .filter(
        (version) => !ids.has(version.id) && redactedState(parseTask(version), person) !== version.state,
      ),
    ownerships: new Set(owned.map(({ task }) => task.id)).size,
  };
}

/** The digests and fingerprints by which the tasks know their rows and secrets. */
export function tracesIn(versions: StoredVersion[]): {
  digests: string[];
  passwords: string[];
  others: string[];
} {
  const tasks = versions.map(parseTask);
  const fingerprints = (isPassword: boolean): string[] =>
    tasks.flatMap(({ secrets }) =>
      secrets.flatMap((secret) =>
        (secret.kind === 'password') === isPassword ? Object.values(secret.fingerprints) : [],
      ),
    );
  return {
    digests: tasks.flatMap(({ identity, login }) => [identity.key ?? [], login?.targets.own ?? []].flat()),
    passwords: [
      ...fingerprints(true),
      ...tasks.flatMap(({ former = [] }) => former.map(({ fingerprint }) => fingerprint)),
    ],
    others: fingerprints(false),
  };
}

export function eraseFromTasks(
  db: Db,
  person: NamedInNotes,
  { own, mentioning }: PersonTasks,
  disguise: (text: string) => string,
): void {
  for (const version of mentioning)
    rewriteVersion(db, version, { ...version, state: redactedState(parseTask(version), person) });
  for (const versions of Map.groupBy(own, ({ id }) => id).values()) {
    // A task's ID is a digest of its row's names.
    const id = randomInt(1, 2 ** 48);
    for (const version of versions) {
      const task = parseTask(version);
      const { kind, key, fingerprint, brand, full_number } = task.identity;
      task.title = ERASED;
      task.identity = {
        kind,
        key,
        fingerprint: kind === 'card' ? fingerprint : '',
        label: '',
        brand,
        full_number,
      };
      for (const secret of task.secrets) if (secret.card) secret.card.last4 = '';
      // A breach's name gives the entry's site away.
      for (const { reasons } of [...task.secrets, ...(task.former ?? [])])
        for (const exposure of reasons.flatMap(({ exposures = [] }) => exposures)) delete exposure.name;
      for (const decision of decisionsOf(task))
        Object.assign(decision, { reason: decision.reason && ERASED, ticket: undefined });
      rewriteVersion(db, version, {
        id,
        state: disguise(redactedState(task, person)),
        matches: version.matches && disguise(version.matches),
      });
    }
  }
}
