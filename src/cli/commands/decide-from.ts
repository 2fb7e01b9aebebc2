import type { AuditSummary } from '../../shared/audits.ts';
import { counted } from '../../shared/format.ts';
import {
  describeListLine,
  describeUnmatched,
  UNMATCHED_WORDS,
  type UnmatchedLine,
} from '../../shared/id-list.ts';
import { isLongAcceptance, LONG_ACCEPTANCE, type DecisionInput } from '../../shared/marks.ts';
import { isOwnRow } from '../../shared/table.ts';
import { describeDecided, describeTally } from '../../shared/tasks.ts';
import { EXIT } from '../exit-status.ts';
import { tasksValue, itemWriter } from '../print-audit.ts';
import type { Session } from '../session.ts';
import { paragraph, section } from '../terminal/layout.ts';
import { table } from '../terminal/table.ts';
import { inputFiles } from '../unlock.ts';

/** `decide --from`. What matches is recorded, and the other lines are listed. */
export async function decideFromList(
  session: Session,
  { id, demo, kind: auditKind }: AuditSummary,
  path: string,
  decision: DecisionInput | null,
): Promise<void> {
  const { output } = session;
  const engine = await session.engine();
  const { kind, open, decided, unmatched } = await engine.matchList(id, { files: await inputFiles([path]) });
  const named = new Set([...open, ...decided]);
  const { count } = engine.queries.decideMany({ id, on: { view: { kind }, only: [...named] }, decision });
  if (unmatched.some(({ why }) => why !== 'nothing-open' && why !== 'unticked'))
    session.status = EXIT.needsAction;
  if (decision && isLongAcceptance({ ...decision, decidedAt: engine.now().toISOString() }))
    output.note(`${LONG_ACCEPTANCE}, which reports point out.`);

  const all = output.json ? engine.results.rows(id, { kind, onlyTasks: true }) : [];
  const rows = all.filter(({ number }) => named.has(number));
  const items = rows
    .filter(isOwnRow)
    .flatMap((row) => row.items)
    .map(itemWriter(rows));
  const progress = engine.queries.progress({ id, kind });
  const item = items.length === 1 ? items[0] : undefined;
  const value = {
    id,
    demo,
    item,
    items,
    tasks: tasksValue(rows),
    open: progress.open,
    recorded: count,
    unmatched,
  };
  const already =
    decision && named.size > count ? ` ${counted(named.size - count, 'row')} had a decision already.` : '';
  await output.result(value, () => [
    ...paragraph(describeDecided(count, decision, auditKind) + already),
    ...paragraph(`${describeTally(progress, auditKind)}.`),
    ...section(describeUnmatched(unmatched), unmatched.length > 0 ? unmatchedLines(unmatched) : []),
  ]);
}

function unmatchedLines(unmatched: UnmatchedLine[]): Iterable<string> {
  return table<UnmatchedLine>(
    [
      { title: 'Line', text: describeListLine, right: true },
      { title: 'ID', text: ({ text }) => text, wraps: true },
      { title: 'Why', text: ({ why }) => UNMATCHED_WORDS[why] },
    ],
    unmatched,
  );
}
