import type { Engine } from '../../core/engine-api.ts';
import { describeDecision, scrubCardNumbers } from '../../core/index.ts';
import { ITEM_KIND_WORDS } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import type { Item } from '../../shared/items.ts';
import { isLongAcceptance, LONG_ACCEPTANCE, type DecisionKind, type Marks } from '../../shared/marks.ts';
import { describeTally } from '../../shared/triage.ts';
import { isMatch } from '../../shared/verdicts.ts';
import type { Session } from '../session.ts';
import { paragraph } from '../terminal/layout.ts';
import { badUsage } from '../usage.ts';
import { describeMarks, folderLines, reviewLines } from '../views/marks.ts';
import { itemValue } from './print-audit.ts';

const MOST_CANDIDATES = 6;

export interface MarkOptions {
  folder?: string[];
  row?: number;
  owner?: string;
  critical?: boolean;
  inScope?: true;
  outOfScope?: true;
  clear?: true;
  confirm?: true;
}

export interface DecideOptions {
  row?: number[];
  label?: string[];
  item?: number[];
  owner?: string;
  reason?: string;
  until?: string;
  approver?: string;
  ticket?: string;
}

function marksGiven({ owner, critical, inScope, outOfScope, clear }: MarkOptions): Partial<Marks> {
  return {
    ...(clear && { owner: null, critical: null, inScope: null }),
    ...(owner !== undefined && { owner: owner.trim() || null }),
    ...(critical !== undefined && { critical }),
    ...((inScope ?? outOfScope) && { inScope: !outOfScope }),
  };
}

export async function mark(session: Session, given: string, options: MarkOptions): Promise<void> {
  const { queries } = await session.engine();
  const audit = queries.audit({ id: given });
  const { id, demo } = audit;
  if (audit.kind !== 'vault') throw badUsage('Marks are for the folders and entries of a vault.', 'mark');
  const { row, folder: folders = [] } = options;
  const target = row === undefined ? folders.length > 0 && { folders } : { row };
  const changes = marksGiven(options);
  const changing = Object.keys(changes).length > 0;
  if (!target && !changing) {
    if (options.confirm) queries.confirmMarks({ id });
    const [all, toReview] = [queries.folders({ id }), queries.marksToReview({ id })];
    return session.output.result({ id, demo, folders: all, toReview }, () => [
      ...folderLines(audit, all),
      ...reviewLines(id, toReview),
    ]);
  }
  if (!target) throw badUsage('Say what to mark, with --folder or --row.', 'mark');
  if (!changing) throw badUsage('Give a mark, such as --owner, --critical or --out-of-scope.', 'mark');

  const read = (): { name: string; marks: Marks; folder?: string }[] => {
    if (row !== undefined) {
      const { entry, ownMarks } = queries.entry({ id, row });
      return [{ name: `${entry.title} (row ${row})`, marks: ownMarks }];
    }
    const known = new Map(queries.folders({ id }).map((summary) => [summary.folder, summary.marks]));
    return folders.map((name, index) => {
      const marks = known.get(name);
      if (marks) return { name: `Folder "${name}"`, folder: name, marks };
      throw new UserError(
        'folder-not-found',
        folders.length > 1
          ? `The audit has no folder of the name given as number ${index + 1}, so none was marked.`
          : 'The audit has no folder of that name.',
        `"exposure-audit mark ${id}" lists its folders.`,
      );
    });
  };
  // Refuses a target that does not exist before anything is saved.
  read();
  queries.setMarks({ id, target, marks: changes });
  const marked = read();
  const values = marked.map(({ name: _name, ...value }) => ({ row, ...value }));
  await session.output.result(
    { id, demo, ...values.at(-1), ...(marked.length > 1 && { marked: values }) },
    () =>
      marked.flatMap(({ name, marks }) =>
        paragraph(`${name}: ${describeMarks(marks) || 'no marks of its own'}.`),
      ),
  );
}

export async function decide(
  session: Session,
  given: string,
  kind: DecisionKind | 'withdraw',
  options: DecideOptions,
): Promise<void> {
  const { owner = '', reason = '', until = null, approver, ticket } = options;
  if ((options.row ?? options.label ?? options.item) === undefined)
    throw badUsage('Say which finding, with --row, --label or --item.', 'decide');
  if (kind === 'accepted' && !(owner.trim() && reason.trim() && until))
    throw badUsage('An accepted risk needs --owner, --reason and --until.', 'decide');
  const engine = await session.engine();
  const { id, demo } = engine.queries.audit({ id: given });
  const decision = kind === 'withdraw' ? null : { kind, owner, reason, until, approver, ticket };
  const numbers = new Set(chosenItems(engine, id, options).map(({ number }) => number));
  engine.queries.decideMany({ id, on: { items: [...numbers] }, decision });
  const items = Iterator.from(engine.results.items(id, 'row'))
    .filter(({ number }) => numbers.has(number))
    .take(numbers.size)
    .toArray();
  if (items.some((one) => one.decision && isLongAcceptance(one.decision)))
    session.output.note(`${LONG_ACCEPTANCE}, which reports point out.`);
  const values = items.map(itemValue);
  const progress = engine.queries.progress({ id });
  const item = values.length === 1 ? values[0] : undefined;
  await session.output.result({ id, demo, item, items: values, open: progress.open }, () => [
    ...items.flatMap((one) =>
      paragraph(`${nameOf(one)}: ${describeDecision(one.decision) || 'No decision stands'}.`),
    ),
    ...paragraph(`${describeTally(progress)}.`),
  ]);
}

function nameOf({ label, kind, row }: Item): string {
  return `${label} (${ITEM_KIND_WORDS[kind].one}, row ${row})`;
}

interface Wanted {
  row?: number;
  label?: string;
  item?: number;
}

/** Once any option is repeated, each names an item. Otherwise they narrow one another, as in `--label Bank --row 7`. */
function chosenItems(engine: Engine, id: string, { row = [], label = [], item = [] }: DecideOptions): Item[] {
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
  const narrows = [row, label, item].every(({ length }) => length <= 1);
  return (narrows ? [together] : each).map((wanted) => chosenItem(candidates, id, wanted));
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
