import { rangeFor } from '../../../shared/audit-view.ts';
import { hasCards } from '../../../shared/audits.ts';
import { dayOf } from '../../../shared/days.ts';
import { exposureNames } from '../../../shared/exposures.ts';
import { formatChance } from '../../../shared/format.ts';
import { STRENGTH_WORDS } from '../../../shared/passwords.ts';
import { REASON_WORDS } from '../../../shared/reasons.ts';
import { isOutstanding } from '../../../shared/tasks.ts';
import { exceptionNamer } from '../controls/assess.ts';
import { REPORT_KINDS } from '../kinds.ts';
import type { Line, Row, ReportSelection } from '../model/selection.ts';
import { adviceFor } from '../model/advice.ts';
import {
  describeDecision,
  describeExtent,
  describePastDecisions,
  extentWords,
  openPriority,
  statusMark,
} from '../model/words.ts';
import type { Column, Value } from './csv.ts';

const list = (values: string[]): string => values.join('; ');
const yesOrNo = (value: boolean | undefined): string => (value === undefined ? '' : value ? 'yes' : 'no');

/** What the columns need beside a row, which is worked out once for all the rows. */
interface Context extends Pick<ReportSelection, 'audit' | 'isNew'> {
  status: string;
  covers: string;
  addressRange: string;
  named: ReturnType<typeof exposureNames>;
  days: Map<string, string>;
  exceptionsOf: (row: Row) => string[];
}

/** The flat columns that the CSV report, the workbook and the action list choose from. These need no item. */
const TASK_COLUMNS = {
  audit_status: (_, { status }) => status,
  extent: (_, { audit }) => describeExtent(audit),
  filter: (_, { covers }) => covers,
  task: ({ tableRow }) => tableRow?.taskId,
  status: ({ tableRow }) => tableRow?.status,
  rank: ({ tableRow }) => tableRow?.rank,
  priority: openPriority,
  due: ({ tableRow }) => tableRow?.due,
  first_seen: ({ tableRow }) => tableRow?.matchedOn ?? tableRow?.firstSeen,
  change: (line, { isNew }) =>
    isOutstanding(line.tableRow?.status ?? null) ? (isNew(line) ? 'new' : 'open') : '',
  merchant_id: ({ item, tableRow }) =>
    item ? (item.hasLabel ? item.label : '') : tableRow.subject === 'file' ? '' : tableRow.title,
  decision: ({ item, tableRow }, { audit }) =>
    describeDecision((item ?? tableRow)?.decision ?? null, tableRow?.subject ?? audit.kind),
  why: (line) => adviceFor(line).why.join(' '),
  action: (line) => adviceFor(line).actions.join(' '),
} satisfies Record<string, (line: Line, context: Context) => Value>;

const ITEM_COLUMNS = {
  item: ({ item }) => item.number,
  file: ({ item }, { audit }) => audit.files[item.file]?.name,
  row: ({ item }) => item.row,
  sheet: ({ item }) => item.sheet,
  line: ({ item }) => item.line,
  kind: ({ item }) => item.kind,
  label: ({ item }) => item.label,
  second_id: ({ item }) => item.card?.reference,
  username: ({ tableRow }) => tableRow?.entry?.username,
  site: ({ tableRow }) => tableRow?.entry?.site,
  folder: ({ tableRow }) => tableRow?.entry && list(tableRow.entry.folders),
  owner: ({ tableRow }) => tableRow && list(tableRow.owners),
  critical: ({ tableRow }) => yesOrNo(tableRow?.entry?.critical),
  in_scope: ({ tableRow }) => yesOrNo(tableRow?.entry?.inScope),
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
  related_exposures: ({ tableRow }, { named }) =>
    tableRow?.entry && list(tableRow.exposureIds.map((id) => named(id).title)),
  control_exceptions: (row, { exceptionsOf }) => list(exceptionsOf(row)),
  decision_owner: ({ item }) => item.decision?.owner,
  decision_reason: ({ item }) => item.decision?.reason,
  decision_approver: ({ item }) => item.decision?.approver,
  decision_ticket: ({ item }) => item.decision?.ticket,
  past_decisions: ({ item }, { audit }) => item.pastDecisions && describePastDecisions(item, audit.kind),
  found_at: ({ item }) => item.foundAt && dayOf(item.foundAt),
  expiry: ({ item }) => item.card?.expiry,
  exposure_iso_dates: ({ item }, { days }) => list(item.exposureIds.map((id) => days.get(id) ?? '')),
} satisfies Record<string, (row: Row, context: Context) => Value>;

type ColumnName = keyof typeof TASK_COLUMNS | keyof typeof ITEM_COLUMNS;

function isTaskColumn(name: ColumnName): name is keyof typeof TASK_COLUMNS {
  return name in TASK_COLUMNS;
}

export function columnsNamed(selection: ReportSelection, names: ColumnName[]): Column<Line>[] {
  const { audit, exposures, filterText, onlyNewText, isNew } = selection;
  const context: Context = {
    audit,
    isNew,
    status: statusMark(audit),
    covers: list([filterText, onlyNewText].filter(Boolean)),
    addressRange: rangeFor(audit, 'email'),
    named: exposureNames(exposures),
    days: new Map(exposures.map(({ id, record }) => [id, dayOf(record?.date ?? '')])),
    exceptionsOf: exceptionNamer(selection),
  };
  return names.map((name) => {
    if (isTaskColumn(name)) {
      const ofLine = TASK_COLUMNS[name];
      return { name, value: (line) => ofLine(line, context) };
    }
    const ofRow = ITEM_COLUMNS[name];
    return { name, value: (line) => line.item && ofRow(line, context) };
  });
}

/** Adds the user's own columns. One whose name is taken, here or by any object, gets a prefix. */
export function withCarried(columns: Column<Line>[], names: string[] = []): Column<Line>[] {
  const isTaken = (name: string): boolean =>
    name in {} || columns.some((column) => column.name === name.toLowerCase());
  const own = names.map((name): Column<Line> => ({
    name: isTaken(name) ? `carried_${name}` : name,
    value: ({ item }) => (item && Object.hasOwn(item.carried, name) ? item.carried[name] : ''),
  }));
  return [...columns, ...own];
}

/** Every column that can hold something for this audit. */
export function itemColumns(selection: ReportSelection): Column<Row>[] {
  const { audit, filter } = selection;
  const kind = REPORT_KINDS[audit.kind].columns;
  const own = (...names: ColumnName[]): ColumnName[] => names.filter((name) => kind.own.includes(name));
  const cards = hasCards(audit);
  const when = (wanted: boolean, ...names: ColumnName[]): ColumnName[] => (wanted ? names : []);
  const columns = columnsNamed(selection, [
    'audit_status',
    ...when(filter !== null || selection.onlyNewText !== '', 'filter'),
    ...own('rank', 'priority'),
    'item',
    'file',
    'row',
    'kind',
    'label',
    ...own('second_id'),
    ...own('username', 'site', 'folder', 'owner', 'critical', 'in_scope'),
    ...when(cards, 'brand', 'last_four'),
    'verdict',
    ...own('date_range'),
    ...when(cards, 'chance_of_coincidence'),
    'reason',
    'look_up_owed',
    'answered_by',
    ...own('strength'),
    'findings',
    'exposure_ids',
    'exposure_titles',
    'exposure_dates',
    ...own('related_exposures'),
    ...own('control_exceptions'),
    'decision',
    'decision_owner',
    'decision_reason',
    ...own('why'),
    'action',
    'sheet',
    'line',
    'decision_approver',
    'decision_ticket',
    'past_decisions',
    ...kind.last,
    'change',
    'status',
    'due',
    'task',
    'found_at',
    ...when(extentWords(audit) !== null, 'extent'),
    ...when(
      !kind.own.includes('owner') && selection.tableRows.some(({ owners }) => owners.length > 0),
      'owner',
    ),
  ]);
  return withCarried(columns, audit.carry);
}
