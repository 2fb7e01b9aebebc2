// All that the series hold now of one person.
import { newestFirst } from '../../shared/exposures.ts';
import { itemTable } from '../../shared/kinds.ts';
import { HARM_WORDS, type PersonPage, type PersonRow } from '../../shared/people.ts';
import type { TableRow } from '../../shared/table.ts';
import { PRIORITIES, STATUSES } from '../../shared/tasks.ts';
import { harmOf } from '../kinds/exposure-facts.ts';
import { KINDS } from '../kinds/index.ts';
import { presentStates, type SeriesState } from '../series/history.ts';
import { isOwner, personNamed } from '../series/people.ts';
import { relatedItems } from '../store/compared-items.ts';
import type { Db, Store } from '../store/database.ts';
import { readMarks, taskOwners } from '../store/marks.ts';
import type { Person } from '../store/person-rows.ts';
import { tablePage } from '../store/table-pages.ts';
import type { AuditScope, RowRef } from '../store/table-query.ts';
import { tasksOfRows } from '../store/tasks.ts';
import { presentScope } from '../tasks/scope.ts';
import { exposuresInScope } from './exposures.ts';
import { heldLogins, passwordsOf, personTest, shownAudits, heldRowOf, type Login } from './logins.ts';
import { knownOwners } from './marking.ts';
import { tableRows } from './table-rows.ts';
import { selectedRefs, tableQuery } from './table.ts';

/** How many cards to look through, among those whose IDs or carried cells merely contain the person's ID. */
const MOST_CANDIDATES = 20_000;

/** A row of another current file is known in the table by its task. */
function refsOf(db: Db, scope: AuditScope, places: Pick<Login, 'audit' | 'number' | 'isEntry'>[]): RowRef[] {
  return [...Map.groupBy(places, ({ audit }) => audit)].flatMap(([audit, own]) => {
    const links = audit.number === scope.audit.number ? undefined : tasksOfRows(db, audit.firstAudit, own);
    return own.map(({ number, isEntry }) => ({
      key: links ? -(links.get(isEntry ? -number : number) ?? 0) : number,
      audit: audit.number,
      number,
    }));
  });
}

/** Their own cards or addresses. A later file's rows stand in for an earlier one's. */
function ownItems(
  db: Db,
  state: SeriesState,
  scope: AuditScope,
  { name, addressKey, carriesAddress }: Person,
): TableRow[] {
  const isTheirs = ({ title, items: [item] }: TableRow): boolean =>
    [title, item?.card?.reference].some((id) => id?.toLowerCase() === name) ||
    carriesAddress(item?.carried ?? {});
  const found = shownAudits(state).map((audit) => {
    const rowsOf = (numbers: number[]): TableRow[] =>
      tableRows(
        db,
        scope,
        false,
        refsOf(
          db,
          scope,
          numbers.map((number) => ({ audit, number, isEntry: false })),
        ),
      );
    // With no IDs of the user's own, a person is known by their address.
    if (KINDS[audit.kind].identities.idColumns.length === 0)
      return addressKey
        ? rowsOf(relatedItems(db, audit.number, [{ key: addressKey }]).map(({ number }) => number))
        : [];
    const query = tableQuery(db, { ...scope, audit, others: [] }, { search: name, sort: 'row' });
    return rowsOf(tablePage(db, query, undefined, MOST_CANDIDATES).map(({ key }) => key)).filter(isTheirs);
  });
  const nameOf = ({ title, items: [item] }: TableRow): string => `${title} ${item?.card?.last4}`;
  return found.reduce(
    (held, later) => [...held.filter((row) => !later.map(nameOf).includes(nameOf(row))), ...later],
    [],
  );
}

function ownedItems(db: Db, scope: AuditScope, person: Person): TableRow[] {
  const owners = [...new Set(taskOwners(readMarks(db, scope)).values())].filter((owner) =>
    isOwner(person, owner),
  );
  const { kind } = itemTable(scope.audit.kind);
  return owners.flatMap((owner) =>
    tableRows(db, scope, false, selectedRefs(db, scope, { view: { kind, owner } })),
  );
}

function sharedPasswords(all: Login[], theirs: Set<Login>): PersonPage['shared'] {
  const holders = all.flatMap((login) =>
    [...new Set(passwordsOf(login).flatMap(({ fingerprint }) => fingerprint || []))].map((password) => ({
      password,
      login,
    })),
  );
  return [...Map.groupBy(holders, ({ password, login }) => `${login.audit.demo} ${password}`).values()]
    .filter((same) => same.length > 1 && same.some(({ login }) => theirs.has(login)))
    .map((same) =>
      same
        .map(({ login }) => ({ ...heldRowOf(login), isTheirs: theirs.has(login) }))
        .sort((first, second) => Number(second.isTheirs) - Number(first.isTheirs)),
    )
    .sort((first, second) => second.length - first.length);
}

function urgency({ row: { priority, status } }: PersonRow): number {
  return PRIORITIES.indexOf(priority) * 10 + (status ? STATUSES.indexOf(status) : STATUSES.length);
}

export function personPage(store: Store, text: string, limit = Infinity): PersonPage {
  const { db } = store;
  const person = personNamed(text);
  const relationOf = personTest(db, person);
  const theirs = new Set<Login>();
  const exposures = new Map<string, PersonPage['exposures'][number]>();

  const series = presentStates(db).map((state) => {
    const scope = presentScope(store, state);
    const held = heldLogins(db, state);
    const logins = Map.groupBy(held, relationOf);
    const loginRows = (relation: 'theirs' | 'owned'): TableRow[] => {
      for (const login of logins.get(relation) ?? []) theirs.add(login);
      return tableRows(db, scope, true, refsOf(db, scope, logins.get(relation) ?? []));
    };
    const own = [...loginRows('theirs'), ...ownItems(db, state, scope, person)];
    const owned = [...loginRows('owned'), ...ownedItems(db, scope, person)].filter(
      ({ taskId }) => !taskId || !own.some((row) => row.taskId === taskId),
    );
    // A login's exposures are left out: they can be those of someone else who has the same password.
    const ids = new Set(own.flatMap(({ entry, exposureIds }) => (entry ? [] : exposureIds)));
    for (const exposure of ids.size > 0 ? exposuresInScope(db, scope) : [])
      if (ids.has(exposure.id) && !exposures.get(exposure.id)?.record)
        exposures.set(exposure.id, { ...exposure, harm: harmOf(exposure.record) });
    const rows = [...own, ...owned].map((row, index): PersonRow => ({
      series: state.series.name,
      auditId: scope.audit.id,
      isOwned: index >= own.length,
      row,
    }));
    return { held, rows, demo: scope.demo && rows.length > 0 };
  });

  const rows = series.flatMap((one) => one.rows).sort((first, second) => urgency(first) - urgency(second));
  const harms = Object.keys(HARM_WORDS);
  const asked = person.addressKey ? person.name : text.trim();
  return {
    person: asked,
    name: knownOwners(db).find((owner) => isOwner(person, owner)) ?? asked,
    demo: series.some(({ demo }) => demo),
    exposures: [...exposures.values()].sort(
      (first, second) => harms.indexOf(first.harm) - harms.indexOf(second.harm) || newestFirst(first, second),
    ),
    rows: rows.slice(0, limit),
    total: rows.length,
    logins: theirs.size,
    shared: sharedPasswords(
      series.flatMap(({ held }) => held),
      theirs,
    )
      .slice(0, limit)
      .map((same) => same.slice(0, limit)),
  };
}
