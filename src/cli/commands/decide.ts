import { Option, type Command } from 'commander';
import type { Engine } from '../../core/engine-api.ts';
import { describeDecision, scrubCardNumbers } from '../../core/index.ts';
import { ITEM_KIND_WORDS, type AuditSummary } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import type { Item } from '../../shared/items.ts';
import { DECISION_KINDS, isLongAcceptance, LONG_ACCEPTANCE, type DecisionKind } from '../../shared/marks.ts';
import { isOwnRow, type TableRow } from '../../shared/table.ts';
import { describeTally, isOutstanding, STATUS_WORDS } from '../../shared/tasks.ts';
import { isMatch } from '../../shared/verdicts.ts';
import { examples, ID_HELP } from '../options/help.ts';
import { day, oneOf, repeated, textUpTo, wholeNumber } from '../options/values.ts';
import { tasksValue, itemWriter, taskRows } from '../print-audit.ts';
import type { Session } from '../session.ts';
import { paragraph } from '../terminal/layout.ts';
import { badUsage } from '../usage.ts';
import { describePlace } from '../views/tasks.ts';
import { decideFromList } from './decide-from.ts';

const DECISIONS = [...DECISION_KINDS, 'withdraw'] as const;

const MOST_CANDIDATES = 6;

interface DecideOptions {
  row?: number[];
  label?: string[];
  item?: number[];
  task?: string[];
  from?: string;
  owner?: string;
  reason?: string;
  until?: string;
  approver?: string;
  ticket?: string;
}

interface Wanted {
  row?: number;
  label?: string;
  item?: number;
}

export function addDecideCommand(program: Command, session: Session): void {
  program
    .command('decide')
    .summary('mark findings done, or record another decision')
    .description(
      'Records findings as done, fixed by hand, a false match or an accepted risk, so that they no longer count as open. "done" lapses if the next export has the same password or card. A decision is listed in reports, and never changes a verdict or an exit status. --row, --label, --item and --task can each be repeated.',
    )
    .argument('<id>', ID_HELP)
    .argument('<decision>', DECISIONS.join(', '), oneOf(DECISIONS))
    .option('--row <n>', 'the item on this row', repeated(wholeNumber(1)))
    .option('--label <text>', 'the item with this title, address or ID', repeated(String))
    .option(
      '--item <n>',
      'the item with this number, where a row or label has several',
      repeated(wholeNumber(1)),
    )
    .option('--task <id>', 'the task with this ID, as "tasks" lists it', repeated(textUpTo(40)))
    .addOption(
      new Option(
        '--from <file>',
        'those on a list: IDs or labels, one a line, or the action list as it comes back ("-" reads standard input)',
      ).conflicts(['row', 'label', 'item', 'task']),
    )
    .option('--owner <name>', 'who answers for it', textUpTo(200))
    .option('--reason <text>', 'why', textUpTo(1000))
    .option('--approver <name>', 'who approved it', textUpTo(200))
    .option('--ticket <id>', 'its number in your own system', textUpTo(200))
    .option('--until <date>', 'the last day on which it holds', day)
    .addHelpText(
      'after',
      examples(
        'decide latest done --row 12 --row 15',
        'decide latest done --task t2k',
        'decide latest done --from contacted.csv',
        'decide latest false-match --label CUS-10511',
        '# An accepted risk needs an owner, a reason and an end date.',
        'decide latest accepted --row 116 --owner IT \\\n    --reason "To be retired" --until 2030-06-30',
        'decide latest withdraw --row 116',
      ),
    )
    .action((id: string, decision: DecisionKind | 'withdraw', options: DecideOptions) =>
      decide(session, id, decision, options),
    );
}

async function decide(
  session: Session,
  given: string,
  kind: DecisionKind | 'withdraw',
  options: DecideOptions,
): Promise<void> {
  const { owner = '', reason = '', until = null, approver, ticket } = options;
  if ((options.row ?? options.label ?? options.item ?? options.task ?? options.from) === undefined)
    throw badUsage('Say which finding, with --row, --label, --item, --task or --from.', 'decide');
  if (kind === 'accepted' && !(owner.trim() && reason.trim() && until))
    throw badUsage('An accepted risk needs --owner, --reason and --until.', 'decide');
  const engine = await session.engine();
  const audit = engine.queries.audit({ id: given });
  const { id, demo } = audit;
  const decision = kind === 'withdraw' ? null : { kind, owner, reason, until, approver, ticket };
  if (options.from !== undefined) return decideFromList(session, audit, options.from, decision);
  const chosen = choose(engine, audit, options);
  engine.queries.decideMany({ id, on: { items: [...chosen.items], tasks: [...chosen.tasks] }, decision });

  const rows = taskRows(engine, audit);
  const tasks = rows.filter(({ taskId }) => chosen.tasks.has(taskId ?? ''));
  const items = Iterator.from(engine.results.items(id, 'row'))
    .filter(({ number }) => chosen.items.has(number))
    .take(chosen.items.size)
    .toArray();
  const outcomes = [
    ...items.map((one) => ({ name: nameOf(one), recorded: one.decision, subject: audit.kind })),
    ...tasks.map((one) => ({
      name: `${one.title} (${describePlace(one)})`,
      recorded: one.decision,
      subject: one.subject,
    })),
  ];
  if (outcomes.some(({ recorded }) => recorded && isLongAcceptance(recorded)))
    session.output.note(`${LONG_ACCEPTANCE}, which reports point out.`);
  const values = items.map(itemWriter(rows));
  const progress = engine.queries.progress({ id });
  const item = values.length === 1 ? values[0] : undefined;
  const value = { id, demo, item, items: values, tasks: tasksValue(tasks), open: progress.open };
  await session.output.result(value, () => [
    ...outcomes.flatMap(({ name, recorded, subject }) =>
      paragraph(`${name}: ${describeDecision(recorded, subject) || 'No decision stands'}.`),
    ),
    ...paragraph(`${describeTally(progress, audit.kind)}.`),
  ]);
}

function nameOf({ label, kind, row }: Item): string {
  return `${label} (${ITEM_KIND_WORDS[kind].one}, row ${row})`;
}

/**
 * The items and tasks that the options name. Once any option is repeated, each names an item. Otherwise they narrow one
 * another, as in `--label Bank --row 7`.
 */
function choose(
  engine: Engine,
  audit: AuditSummary,
  { row = [], label = [], item = [], task = [] }: DecideOptions,
): { items: Set<number>; tasks: Set<string> } {
  const { id } = audit;
  const each: Wanted[] = [
    ...row.map((one) => ({ row: one })),
    ...label.map((one) => ({ label: one })),
    ...item.map((one) => ({ item: one })),
  ];
  const [rows, labels, numbers] = [
    new Set(row),
    new Set(label.map((one) => one.toLowerCase())),
    new Set(item),
  ];
  const candidates = Iterator.from(engine.results.items(id, 'row'))
    .filter((one) => rows.has(one.row) || numbers.has(one.number) || labels.has(one.label.toLowerCase()))
    .toArray();
  const together = { row: row[0], label: label[0], item: item[0] };
  const narrows = each.length > 0 && [row, label, item].every(({ length }) => length <= 1);
  const table = taskRows(engine, audit);
  for (const taskId of task) requireOutstanding(table, id, taskId);
  const chosen = { items: new Set<number>(), tasks: new Set(task) };
  for (const wanted of narrows ? [together] : each) {
    const taskId = taskOfLabel(table, candidates, wanted);
    if (taskId) chosen.tasks.add(taskId);
    else chosen.items.add(chosenItem(candidates, id, wanted).number);
  }
  return chosen;
}

function requireOutstanding(table: TableRow[], id: string, taskId: string): void {
  const status = table.find((row) => row.taskId === taskId)?.status;
  if (!status) {
    throw new UserError(
      'task-not-found',
      `Audit ${id} shows no such task (--task ${scrubCardNumbers(taskId)}), so nothing was recorded.`,
      '"exposure-audit tasks" gives its series, and "exposure-audit series" the latest audit of that.',
    );
  }
  if (isOutstanding(status)) return;
  throw new UserError(
    'bad-decision',
    `Task ${taskId} is “${STATUS_WORDS[status]}”, so there is nothing to decide.`,
    '"exposure-audit tasks" lists what is open.',
  );
}

/** A label that the audit's file lacks, as a spot check may, can still name a task of its series. */
function taskOfLabel(table: TableRow[], candidates: Item[], { row, label, item }: Wanted): string | null {
  const fits = (text: string): boolean => text.toLowerCase() === label?.toLowerCase();
  if ((row ?? item) !== undefined || candidates.some((one) => fits(one.label))) return null;
  const fitting = table.filter((one) => !isOwnRow(one) && fits(one.title));
  if (fitting.length <= 1) return fitting[0]?.taskId ?? null;
  const choices = fitting
    .slice(0, MOST_CANDIDATES)
    .map(({ taskId, entry, title }) => `--task ${taskId} for ${entry?.username || entry?.folder || title}`);
  throw new UserError('item-unclear', 'Several tasks fit.', `Choose one, such as ${choices.join(', or ')}.`);
}

/** Of the items that fit, those with a finding come first, and a login's own password before its address. */
function chosenItem(candidates: Item[], id: string, { row, label, item: number }: Wanted): Item {
  let fitting = candidates.filter(
    (item) =>
      (row ?? item.row) === item.row &&
      (number ?? item.number) === item.number &&
      (label === undefined || label.toLowerCase() === item.label.toLowerCase()),
  );
  for (const preferred of [
    (item: Item) => isMatch(item.verdict) || item.findings.length > 0,
    (item: Item) => item.kind !== 'email',
  ]) {
    if (fitting.some(preferred)) fitting = fitting.filter(preferred);
  }
  const [only, another] = fitting;
  if (only && !another) return only;
  const given = [
    row && `--row ${row}`,
    label !== undefined && `--label "${scrubCardNumbers(label)}"`,
    number && `--item ${number}`,
  ].filter(Boolean);
  if (!only)
    throw new UserError(
      'item-not-found',
      `The audit has no such item (${given.join(' ')}), so nothing was recorded.`,
      `"exposure-audit show ${id} --all" lists its findings.`,
    );
  const choices = fitting
    .slice(0, MOST_CANDIDATES)
    .map((item) => `--item ${item.number} for ${nameOf(item)}`);
  throw new UserError('item-unclear', 'Several items fit.', `Choose one, such as ${choices.join(', or ')}.`);
}
