// Turns what the user selected into a request to change passwords, and says how far each request has got.
import { UserError } from '../../shared/errors.ts';
import type { QueryInput, QueryOutputs } from '../../shared/queries.ts';
import type { LoginSelection, RequestPlan, RequestProgress } from '../../shared/requests.ts';
import { presentStates } from '../series/history.ts';
import { personNamed } from '../series/people.ts';
import { inTransaction, type Db, type Store } from '../store/database.ts';
import type { AuditScope } from '../store/table-query.ts';
import { versionsInScope } from '../store/tasks.ts';
import { requestOutcomesOf, tallyRequest, type RequestTally } from '../tasks/request-rules.ts';
import { deadlineOf, recordRequest, type RequiredLogin } from '../tasks/request.ts';
import { presentScope } from '../tasks/scope.ts';
import { parseTask } from '../tasks/task-set.ts';
import { heldLogins, passwordsOf, readSelection, vaultsAmong, heldRowOf, type Login } from './logins.ts';

const FINISHED_SHOWN = 3;

interface Choice extends Pick<RequestPlan, 'withoutPassword' | 'notCompared'> {
  selected: RequiredLogin[];
  sharing: RequiredLogin[];
}

/** A password that someone knows opens every login that has it, so those of every vault are taken in. */
function choose(store: Store, on: LoginSelection): Choice {
  const { db } = store;
  const [states, isSelected] = readSelection(store, on);
  const own = states.flatMap((state) => heldLogins(db, state));
  const found = new Set(own.filter(isSelected));
  const selected = [...found]
    .map((row) => ({ row, passwords: passwordsOf(row) }))
    .filter(({ passwords }) => passwords.length > 0);
  if (selected.length === 0) {
    throw new UserError(
      'nothing-selected',
      found.size > 0
        ? 'What was selected is in the trash or holds no password, so there is none to change.'
        : 'No login that a vault holds now matches that.',
      "Give a whole address, a site's host or a folder's whole path. The search finds a part.",
    );
  }

  const others = vaultsAmong(presentStates(db)).filter(
    (state) =>
      state.latest.demo === states[0]?.latest.demo &&
      !states.some(({ series }) => series.number === state.series.number),
  );
  const known = new Set(
    selected.flatMap(({ passwords }) => passwords.flatMap((one) => one.fingerprint || [])),
  );
  const sharing = [
    ...own.filter((row) => !found.has(row)),
    ...others.flatMap((state) => heldLogins(db, state)),
  ]
    .map((row) => ({ row, passwords: passwordsOf(row).filter(({ fingerprint }) => known.has(fingerprint)) }))
    .filter(({ passwords }) => passwords.length > 0);
  const keys = new Set(selected.map(({ row }) => row.audit.keyId));
  return {
    selected,
    sharing,
    withoutPassword: found.size - selected.length,
    notCompared: [...states, ...others]
      .filter(({ latest }) => keys.size > 1 || !keys.has(latest.keyId))
      .map(({ series }) => series.name),
  };
}

function planOf({ selected, sharing, ...rest }: Choice, due: string, limit = Infinity): RequestPlan {
  const logins = [...sharing, ...selected]
    .slice(0, limit)
    .map(({ row }, index) => ({ ...heldRowOf(row as Login), sharesPassword: index < sharing.length }));
  return { logins, selected: selected.length, sharing: sharing.length, ...rest, due };
}

export function planRequest(store: Store, { on, due, limit }: QueryInput<'planRequest'>): RequestPlan {
  return store.db.transaction(() => planOf(choose(store, on), deadlineOf(store, due).due, limit))();
}

/** The person that was named, or else the one address that all the selected logins have. */
function personOf(on: LoginSelection, selected: RequiredLogin[]): string | null {
  if ('person' in on) return personNamed(on.person).addressKey;
  const [only, another] = new Set(selected.flatMap(({ row }) => row.addresses.map(({ key }) => key)));
  return another === undefined ? (only ?? null) : null;
}

export function requireChange(
  store: Store,
  { on, reason, due, limit }: QueryInput<'requireChange'>,
): QueryOutputs['requireChange'] {
  const deadline = deadlineOf(store, due);
  return inTransaction(store.db, () => {
    const choice = choose(store, on);
    const request = { ...deadline, reason, person: personOf(on, choice.selected) };
    const id = recordRequest(store, [...choice.selected, ...choice.sharing], request);
    return { id, ...planOf(choice, deadline.due, limit) };
  });
}

/** The progress of each request that the scopes' tasks hold, newest first. */
export function requestsIn(db: Db, scopes: AuditScope[]): RequestProgress[] {
  const [first] = scopes;
  if (!first?.requests.size) return [];
  const logins = scopes.flatMap((scope) =>
    versionsInScope(db, scope, `t.subject = 'login' AND instr(state, '"requirements":')`).flatMap((version) =>
      Array.from(requestOutcomesOf(parseTask(version)), ([request, outcome]) => ({
        request,
        outcome,
        scope,
      })),
    ),
  );
  const byRequest = Map.groupBy(logins, ({ request }) => request);
  return [...first.requests.values()].reverse().flatMap(({ number, reason, due, at, by }) => {
    const own = byRequest.get(number);
    if (!own) return [];
    const tally = (among: typeof own): RequestTally =>
      tallyRequest(
        among.map(({ outcome }) => outcome),
        due,
        first.today,
      );
    return {
      id: number,
      reason,
      due,
      requestedAt: at,
      requestedBy: by,
      demo: own.every(({ scope }) => scope.demo),
      ...tally(own),
      series: Array.from(
        Map.groupBy(own, ({ scope }) => scope.audit),
        ([audit, held]) => ({ name: audit.series, auditId: audit.id, unchanged: tally(held).unchanged }),
      ),
    };
  });
}

/** Every request with a password still to change, and then the last few others. */
export function presentRequests(store: Store, states = presentStates(store.db)): RequestProgress[] {
  const scopes = vaultsAmong(states).map((state) => presentScope(store, state));
  const all = requestsIn(store.db, scopes).map((progress) => {
    // A login whose audits have all been removed was never shown to have changed.
    const lost = Math.max(0, (scopes[0]?.requests.get(progress.id)?.logins ?? 0) - progress.logins);
    return { ...progress, logins: progress.logins + lost, gone: progress.gone + lost };
  });
  return [
    ...all.filter(({ unchanged }) => unchanged > 0),
    ...all.filter(({ unchanged }) => unchanged === 0).slice(0, FINISHED_SHOWN),
  ];
}
