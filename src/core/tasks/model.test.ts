// Random histories of two vaults, against a plain model of the rules that is replayed from the start after every step.
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays, dayOf } from '../../shared/days.ts';
import { isOpenStatus } from '../../shared/tasks.ts';
import { openBackup } from '../backup/open-backup.ts';
import { openEngine } from '../engine.ts';
import { DATABASE_KEY } from '../testing/database.ts';
import { strong, vault } from '../testing/inputs.ts';
import { outputsOf } from '../testing/outputs.ts';
import { quickBackups } from '../testing/spies.ts';
import { ACCEPTED, DONE, serving } from '../testing/tasks.ts';

const SERIES = ['North', 'South'];
const TITLES = ['Bank', 'Mail', 'Wiki', 'Shop', 'Chat'];
const VERSIONS = 3;

/** Each title has a few passwords of its own, so that both vaults can hold one and neither reuses any. */
type Passwords = Record<string, string>;

interface Audited {
  id: string;
  day: string;
  series: string;
  /** The ID of the audit that read the file. */
  file: string;
  isWhole: boolean;
  rows: Passwords;
  /** What its own verdicts say of each password that had an answer. */
  isExposed: Map<string, boolean>;
}

interface Decided {
  series: string;
  title: string;
  kind: 'done' | 'accepted' | null;
  password: string;
  /** The files that had been read by then. */
  files: Set<string>;
}

interface Login {
  password: string;
  /** The file that it was last seen in. */
  file: string;
  isPresent: boolean;
  reason?: 'exposed' | 'not-checked';
  isClear?: boolean;
  firstSeen?: string;
  decision?: Decided & { lapsed?: 'unchanged' | 'changed' };
}

function statusOf({ reason, firstSeen, isPresent, decision }: Login) {
  if (!reason) return firstSeen && 'fixed';
  if (!isPresent) return 'gone';
  if (!decision || decision.lapsed) return decision?.lapsed === 'unchanged' ? 'unchanged' : 'open';
  return decision.kind === 'done' ? 'done' : 'decided';
}

function replayed(events: (Audited | Decided)[], readOrder: string[]) {
  const logins = new Map(SERIES.map((series) => [series, new Map<string, Login>()]));
  const exposed = new Set<string>();
  const isLater = (file: string, other: string) => readOrder.indexOf(file) > readOrder.indexOf(other);

  function see(audit: Audited, title: string, password: string) {
    const own = logins.get(audit.series)!;
    const login = own.get(title) ?? { password, file: audit.file, isPresent: true };
    own.set(title, login);
    if (isLater(login.file, audit.file)) return;
    const isChanged = login.password !== password;
    const wasClosed = !login.reason || (!login.isPresent && isChanged && exposed.has(password));
    login.isClear = audit.isExposed.get(password) === false || (!isChanged && login.isClear);
    if (exposed.has(password) || (!isChanged && login.reason === 'exposed')) login.reason = 'exposed';
    else login.reason = login.reason && !login.isClear ? 'not-checked' : undefined;
    if (login.reason && wasClosed) login.firstSeen = audit.day;
    const { decision } = login;
    if (decision && !login.reason) login.decision = undefined;
    else if (decision && isChanged) decision.lapsed = 'changed';
    else if (decision?.kind === 'done' && !decision.files.has(audit.file)) decision.lapsed ??= 'unchanged';
    Object.assign(login, { password, file: audit.file, isPresent: true });
  }

  for (const event of events) {
    const own = logins.get(event.series)!;
    if ('title' in event) {
      const login = own.get(event.title);
      if (login) login.decision = event.kind ? { ...event } : undefined;
      continue;
    }
    for (const [password, isExposed] of event.isExposed) if (isExposed) exposed.add(password);
    for (const [title, password] of Object.entries(event.rows)) see(event, title, password);
    for (const [title, login] of own)
      if (event.isWhole && !event.rows[title] && !isLater(login.file, event.file)) login.isPresent = false;
    for (const login of [...logins.values()].flatMap((all) => [...all.values()])) {
      if (!login.isPresent || !exposed.has(login.password) || login.reason === 'exposed') continue;
      if (!login.reason) login.firstSeen = event.day;
      if (login.decision && !login.decision.lapsed) login.decision.lapsed = 'changed';
      login.reason = 'exposed';
    }
  }
  return { logins, exposed };
}

const series = fc.constantFrom(...SERIES);
const title = fc.constantFrom(...TITLES);
const version = fc.nat(VERSIONS - 1);
const step = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      does: fc.constant('audit' as const),
      series,
      whole: fc.boolean(),
      titles: fc.subarray(TITLES, { minLength: 2 }),
      changes: fc.dictionary(title, version, { maxKeys: 2 }),
      source: fc.constantFrom('service', 'service', 'service', 'other', 'outage'),
    }),
  },
  { weight: 2, arbitrary: fc.record({ does: fc.constant('expose' as const), title, version }) },
  { weight: 2, arbitrary: fc.record({ does: fc.constant('recheck' as const), offline: fc.boolean() }) },
  {
    weight: 3,
    arbitrary: fc.record({
      does: fc.constant('decide' as const),
      pick: fc.nat(),
      kind: fc.constantFrom('done' as const, 'accepted' as const, null),
    }),
  },
  {
    weight: 1,
    arbitrary: fc.record({ does: fc.constantFrom('delete' as const, 'move' as const), pick: fc.nat() }),
  },
);

test.each([1, 2, 3, 4, 5, 6])('history %i', async (seed) => {
  const passwordOf = (name: string, number: number) => strong(`${name} ${number}`);
  await using h = await serving({ passwords: TITLES.slice(0, 3).map((name) => passwordOf(name, 0)) });
  await using other = await serving({});
  const { queries, results } = h.engine;
  const inUse = new Map(
    SERIES.map((name) => [name, Object.fromEntries(TITLES.map((one) => [one, passwordOf(one, 0)]))]),
  );
  let events: (Audited | Decided)[] = [];
  const readOrder: string[] = [];
  const audits = () => events.filter((event) => 'id' in event);
  /** The model does not follow a decision from a deleted or moved audit to another, so it then checks only what stands. */
  let followsDecisions = true;

  function record(id: string, file: Pick<Audited, 'file' | 'isWhole' | 'rows'>) {
    const answers = [...results.items(id)].filter(({ verdict }) => verdict !== 'not-checked');
    const isExposed = new Map(
      answers.map(({ label, verdict }) => [file.rows[label]!, verdict === 'exposed']),
    );
    events.push({ ...file, id, day: dayOf(h.now()), series: queries.audit({ id }).series, isExposed });
  }

  for (const [index, next] of fc.sample(step, { seed, numRuns: 30 }).entries()) {
    h.addDays(2);
    const chosen = 'pick' in next ? audits()[next.pick % audits().length] : undefined;
    const hasRechecks = audits().filter(({ file }) => file === chosen?.file).length > 1;
    if (next.does === 'audit') {
      const passwords = inUse.get(next.series)!;
      for (const [name, number] of Object.entries(next.changes)) passwords[name] = passwordOf(name, number);
      const rows = Object.fromEntries(next.titles.map((name) => [name, passwords[name]!]));
      const content =
        vault(next.titles.map((name) => ({ title: name, password: rows[name]! }))) + ' '.repeat(index);
      const choices = {
        series: next.series,
        whole: next.whole,
        keep: true,
        offline: next.source === 'outage',
      };
      const { id, items } = await h.audit(
        'vault',
        content,
        choices,
        next.source === 'other' ? other.access : h.access,
      );
      const { exposed } = replayed(events, readOrder);
      for (const { label, verdict } of items) if (exposed.has(rows[label]!)) expect(verdict).toBe('exposed');
      readOrder.push(id);
      record(id, { file: id, isWhole: next.whole, rows });
    } else if (next.does === 'expose')
      h.sandbox.addData({ passwords: [passwordOf(next.title, next.version)] });
    else if (next.does === 'recheck') {
      const known = queries.listAudits({}).length;
      await h.engine.recheckAll(h.access, { offline: next.offline });
      const all = queries.listAudits({}).reverse();
      for (const { id, readAt } of all.slice(known)) {
        const { file, isWhole, rows } = audits().find((audit) => queries.audit(audit).readAt === readAt)!;
        record(id, { file, isWhole, rows });
      }
    } else if (next.does === 'decide') {
      const tasks = queries
        .tasks({ status: 'all' })
        .filter(({ status }) => status !== 'fixed' && status !== 'gone');
      const task = tasks[next.pick % tasks.length];
      if (!task) continue;
      const { latest } = queries.seriesOverviews({}).find(({ name }) => name === task.series)!;
      const decision = next.kind && { done: DONE, accepted: ACCEPTED }[next.kind];
      queries.decideMany({ id: latest, on: { items: [], tasks: [task.id] }, decision });
      const { password } = replayed(events, readOrder).logins.get(task.series)!.get(task.label)!;
      events.push({
        series: task.series,
        title: task.label,
        kind: next.kind,
        password,
        files: new Set(readOrder),
      });
    } else if (chosen && !(next.does === 'move' && hasRechecks)) {
      followsDecisions &&= !events.slice(events.indexOf(chosen)).some((event) => 'title' in event);
      if (next.does === 'delete') {
        queries.deleteAudit(chosen);
        events = events.filter((event) => event !== chosen);
      } else {
        chosen.series = SERIES.find((name) => name !== chosen.series)!;
        queries.moveAudit({ id: chosen.id, to: chosen.series });
      }
    }

    const said = (status: string) =>
      followsDecisions || ['fixed', 'gone'].includes(status) ? status : 'outstanding';
    const expected = [...replayed(events, readOrder).logins].flatMap(([name, logins]) =>
      [...logins].flatMap(([label, login]) => {
        const status = statusOf(login);
        return status ? `${name} ${label} ${said(status)} ${login.reason ?? ''} ${login.firstSeen}` : [];
      }),
    );
    const tasks = queries.tasks({ status: 'all' });
    const context = `step ${index}: ${JSON.stringify(next)}`;
    expect(
      tasks
        .map(
          (task) =>
            `${task.series} ${task.label} ${said(task.status)} ${task.reasons.join()} ${task.firstSeen}`,
        )
        .sort(),
      context,
    ).toEqual(expected.sort());

    for (const overview of queries.seriesOverviews({})) {
      const open = tasks.filter((task) => task.series === overview.name && isOpenStatus(task.status));
      for (const { due, firstSeen } of open) expect(due! >= addDays(firstSeen!, 1)).toBe(true);
      expect(overview, context).toMatchObject({
        open: { urgent: open.filter(({ priority }) => priority === 'urgent').length },
        overdue: open.filter(({ overdue }) => overdue).length,
        new: open.filter(({ isNew }) => isNew).length,
      });
      const stated = open
        .map(({ label, priority, due, actions }) => ({ label, priority, due, action: actions.join(' ') }))
        .sort((one, another) => one.label.localeCompare(another.label));
      const { outputs, own, labels } = outputsOf(h, overview.latest);
      expect(outputs, context).toEqual({ table: stated, handouts: stated, report: stated });
      expect(new Set(own), context).toEqual(new Set(stated.filter(({ label }) => labels.includes(label))));
      const fresh = queries.tableRows({
        id: overview.latest,
        status: 'open',
        change: 'new',
        since: overview.seen,
      }).total;
      expect(fresh, context).toBe(overview.new);
    }
  }

  const backup = join(dirname(h.folder), 'backup.age');
  const restored = join(dirname(h.folder), 'restored');
  const passphrase = quickBackups('a passphrase for invented data');
  await h.engine.writeBackup(h.access.dataKey, { path: backup, overwrite: false }, passphrase);
  mkdirSync(restored);
  {
    using opened = await openBackup(restored, backup, passphrase);
    await opened.install(null, DATABASE_KEY);
  }
  using engine = openEngine(restored, DATABASE_KEY, { now: h.now });
  expect(engine.queries.tasks({ status: 'all' })).toEqual(queries.tasks({ status: 'all' }));
});
