import { dayOf } from '../../../shared/days.ts';
import { exposureNames } from '../../../shared/exposures.ts';
import { formatChance } from '../../../shared/format.ts';
import { PRIORITY_WORDS } from '../../../shared/items.ts';
import { STRENGTH_WORDS } from '../../../shared/passwords.ts';
import { REASON_WORDS } from '../../../shared/reasons.ts';
import { isMatch } from '../../../shared/verdicts.ts';
import { openPriority, rankingOf } from '../../kinds/item-ranking.ts';
import { canHold, hasCards, isAbout, KINDS } from '../../kinds/index.ts';
import { exceptionNamer } from '../controls/assess.ts';
import type { Row, Selection } from '../model/selection.ts';
import { actionsFor, describeDecision, describePastDecisions, rangeFor, statusMark } from '../model/words.ts';
import type { Column, Value } from './csv.ts';

const list = (values: string[]): string => values.join('; ');
const yesOrNo = (value: boolean | undefined): string => (value === undefined ? '' : value ? 'yes' : 'no');

/** Worked out once for all the rows. */
interface Context extends Pick<Selection, 'audit' | 'sightingOf'> {
  status: string;
  covers: string;
  addressRange: string;
  named: ReturnType<typeof exposureNames>;
  days: Map<string, string>;
  exceptionsOf: (row: Row) => string[];
}

/** The flat columns that the CSV report, the workbook and the action list choose from. */
const COLUMNS = {
  audit_status: (_, { status }) => status,
  filter: (_, { covers }) => covers,
  rank: ({ fix }) => fix?.rank,
  priority: ({ item, fix }) => {
    if (fix) return fix.rank ? PRIORITY_WORDS[fix.priority] : '';
    return isMatch(item.verdict) ? openPriority(item) : '';
  },
  item: ({ item }) => item.number,
  file: ({ item }, { audit }) => audit.files[item.file]?.name,
  row: ({ item }) => item.row,
  sheet: ({ item }) => item.sheet,
  line: ({ item }) => item.line,
  kind: ({ item }) => item.kind,
  label: ({ item }) => item.label,
  merchant_id: ({ item }) => (item.label === `Row ${item.row}` ? '' : item.label),
  second_id: ({ item }) => item.card?.reference,
  username: ({ fix }) => fix?.entry.username,
  site: ({ fix }) => fix?.entry.site,
  folder: ({ fix }) => fix && list(fix.entry.folders),
  owner: ({ fix }) => fix && list(fix.entry.owners),
  critical: ({ fix }) => yesOrNo(fix?.entry.critical),
  in_scope: ({ fix }) => yesOrNo(fix?.entry.inScope),
  brand: ({ item }) => item.card?.brand,
  last_four: ({ item }) => item.card?.last4,
  verdict: ({ item }) => item.verdict,
  date_range: ({ item }, { addressRange }) => (item.kind === 'email' ? addressRange : ''),
  chance_of_coincidence: ({ item }) => {
    const chance = item.card?.coincidence;
    return typeof chance === 'number' ? formatChance(chance) : '';
  },
  reason: ({ item }) => item.reason && REASON_WORDS[item.reason],
  look_up_owed: ({ item }) => yesOrNo(item.pending),
  answered_by: ({ item }) => item.source,
  strength: ({ item }) => item.password && (STRENGTH_WORDS[item.password.strength ?? -1] ?? 'Not scored'),
  findings: ({ item }) => list(item.findings),
  exposure_ids: ({ item }) => list(item.exposureIds),
  exposure_titles: ({ item }, { named }) => list(item.exposureIds.map((id) => named(id).title)),
  exposure_dates: ({ item }, { named }) => list(item.exposureIds.map((id) => named(id).date)),
  related_exposures: ({ fix }, { named }) => fix && list(fix.exposureIds.map((id) => named(id).title)),
  control_exceptions: (row, { exceptionsOf }) => list(exceptionsOf(row)),
  decision: ({ item }) => describeDecision(item.decision),
  decision_owner: ({ item }) => item.decision?.owner,
  decision_reason: ({ item }) => item.decision?.reason,
  decision_approver: ({ item }) => item.decision?.approver,
  decision_ticket: ({ item }) => item.decision?.ticket,
  past_decisions: ({ item }) => item.pastDecisions && describePastDecisions(item),
  first_seen: ({ item }, { sightingOf }) =>
    isMatch(item.verdict) ? dayOf(sightingOf(item)?.firstSeen ?? '') : '',
  change: ({ item }, { sightingOf }) => (isMatch(item.verdict) ? (sightingOf(item)?.change ?? 'new') : ''),
  expiry: ({ item }) => item.card?.expiry,
  exposure_iso_dates: ({ item }, { days }) => list(item.exposureIds.map((id) => days.get(id) ?? '')),
  why: ({ item, fix }) => (fix ?? (isMatch(item.verdict) ? rankingOf(item) : undefined))?.why.join(' '),
  action: (row) => actionsFor(row).join(' '),
} satisfies Record<string, (row: Row, context: Context) => Value>;

type ColumnName = keyof typeof COLUMNS;

export function columnsNamed(selection: Selection, names: ColumnName[]): Column<Row>[] {
  const { audit, exposures, filterText, onlyNewText, sightingOf } = selection;
  const context: Context = {
    audit,
    sightingOf,
    status: statusMark(audit),
    covers: list([filterText, onlyNewText].filter(Boolean)),
    addressRange: rangeFor(audit, 'email'),
    named: exposureNames(exposures),
    days: new Map(exposures.map(({ id, record }) => [id, dayOf(record?.date ?? '')])),
    exceptionsOf: exceptionNamer(selection),
  };
  return names.map((name) => {
    const value = COLUMNS[name];
    return { name, value: (row) => value(row, context) };
  });
}

/** Adds the user's own columns. One whose name is taken, here or by any object, gets a prefix. */
export function withCarried({ audit }: Selection, columns: Column<Row>[]): Column<Row>[] {
  const isTaken = (name: string): boolean =>
    name in {} || columns.some((column) => column.name === name.toLowerCase());
  const own = (audit.carry ?? []).map((name): Column<Row> => ({
    name: isTaken(name) ? `carried_${name}` : name,
    value: ({ item }) => (Object.hasOwn(item.carried, name) ? item.carried[name] : ''),
  }));
  return [...columns, ...own];
}

/** Every column that can hold something for this audit. */
export function itemColumns(selection: Selection): Column<Row>[] {
  const { audit, filter } = selection;
  const vault = KINDS[audit.kind].hasEntries;
  const cards = hasCards(audit);
  const when = (wanted: boolean, ...names: ColumnName[]): ColumnName[] => (wanted ? names : []);
  const columns = columnsNamed(selection, [
    'audit_status',
    ...when(filter !== null || selection.onlyNewText !== '', 'filter'),
    ...when(vault, 'rank', 'priority'),
    'item',
    'file',
    'row',
    'kind',
    'label',
    ...when(isAbout(audit.kind, 'card'), 'second_id'),
    ...when(vault, 'username', 'site', 'folder', 'owner', 'critical', 'in_scope'),
    ...when(cards, 'brand', 'last_four'),
    'verdict',
    ...when(canHold(audit.kind, 'email'), 'date_range'),
    ...when(cards, 'chance_of_coincidence'),
    'reason',
    'look_up_owed',
    'answered_by',
    ...when(vault, 'strength'),
    'findings',
    'exposure_ids',
    'exposure_titles',
    'exposure_dates',
    ...when(vault, 'related_exposures'),
    ...when(canHold(audit.kind, 'password') || cards, 'control_exceptions'),
    'decision',
    'decision_owner',
    'decision_reason',
    ...when(vault, 'why'),
    'action',
    'sheet',
    'line',
    'decision_approver',
    'decision_ticket',
    'past_decisions',
    ...when(!vault, 'priority', 'why', 'first_seen', 'change'),
  ]);
  return withCarried(selection, columns);
}
