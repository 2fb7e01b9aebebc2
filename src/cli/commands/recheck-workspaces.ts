import type { Engine, RunOptions } from '../../core/engine-api.ts';
import { loadAccount, toProblem, workspaceSummaryTools } from '../../core/index.ts';
import { counted } from '../../shared/format.ts';
import type { Recheck } from '../../shared/overview.ts';
import { sum } from '../../shared/totals.ts';
import { listAll, workspaceLines, workspaceValue, type Listed } from '../all-workspaces.ts';
import { EXIT } from '../exit-status.ts';
import { watched, type LookUpOptions } from '../look-ups.ts';
import type { Session } from '../session.ts';
import { bullets } from '../terminal/layout.ts';
import { staleListNotes } from '../views/sites.ts';

interface Round extends Listed {
  /** How many things it found that no earlier round told of. */
  news: number;
  status: Recheck['status'];
  cause: string | null;
}

/** `recheck --all --all-workspaces`. One that fails does not stop the rest. */
export async function recheckWorkspaces(session: Session, options: LookUpOptions): Promise<void> {
  session.statusIfCancelled = EXIT.incomplete;
  const [{ openEngine }, { summariseWorkspace }] = await Promise.all([
    import('../../core/engine.ts'),
    workspaceSummaryTools(),
  ]);
  const all = await listAll(session);
  const { account } = await loadAccount(session.env, session.keyStores().keychain);
  using engines = new DisposableStack();
  // News counts as told only once it is printed, which is after the last workspace.
  const printed = Promise.withResolvers<void>();
  const notices = new Set<string>();
  const endings: Promise<void>[] = [];

  async function end(engine: Engine, name: string, round: Promise<Recheck[]>): Promise<void> {
    if (!(await round).some(({ status }) => status === 'complete')) return;
    const removed = engine.queries.applyRetention({});
    if (removed) session.output.note(`${name}: ${removed}`);
  }

  async function recheck(listed: Listed, run: RunOptions): Promise<Round> {
    const { workspace, keys, summary } = listed;
    const failed = (cause: string | null): Round => ({ ...listed, news: 0, status: 'incomplete', cause });
    if (!summary) return failed(null);
    if (!keys) return { ...listed, news: 0, status: 'complete', cause: null };
    if (run.signal?.aborted) return failed('The round was stopped before its turn.');
    try {
      const engine = engines.use(openEngine(workspace.folder, keys.databaseKey));
      const limit = Math.min(
        run.maxRequests ?? Infinity,
        engine.queries.settings({}).recheckMaxRequests ?? Infinity,
      );
      const result = Promise.withResolvers<Recheck[]>();
      const round = engine.recheckAll(
        { account, dataKey: keys.dataKey },
        {
          ...run,
          maxRequests: limit < Infinity ? limit : undefined,
          tell(found) {
            result.resolve(found);
            return printed.promise;
          },
        },
      );
      const rechecks = await Promise.race([result.promise, round]);
      endings.push(end(engine, workspace.name, round));
      for (const note of staleListNotes(engine, rechecks)) notices.add(note);
      const unfinished = rechecks.find(({ status }) => status === 'incomplete');
      return {
        ...listed,
        summary: summariseWorkspace(workspace.folder, keys.databaseKey),
        news: sum(rechecks.map((one) => one.new.length)),
        status: unfinished?.status ?? 'complete',
        cause: unfinished?.cause ?? null,
      };
    } catch (error) {
      const { message, remedy } = toProblem(error);
      return failed(`${message} ${remedy}`);
    }
  }

  await print(
    session,
    await watched(session, options, (run) => Array.fromAsync(all, (one) => recheck(one, run))),
  );
  for (const notice of notices) session.output.note(notice);
  printed.resolve();
  await Promise.all(endings);
}

/** No text at all unless something is new or incomplete, so that a scheduler sends no mail. */
async function print(session: Session, rounds: Round[]): Promise<void> {
  const news = sum(rounds.map((round) => round.news));
  if (news > 0) session.status = EXIT.needsAction;
  if (rounds.some(({ status }) => status === 'incomplete')) session.status = EXIT.incomplete;
  const workspaces = rounds.map((round) => ({
    ...workspaceValue(round),
    counts: { new: round.news },
    status: round.status,
    cause: round.cause,
  }));
  const notes = rounds.flatMap(({ workspace: { name }, news: own, cause }) => [
    ...(own > 0 ? [`${name}: ${counted(own, 'new finding')} in this round.`] : []),
    ...(cause ? [`${name}: INCOMPLETE. ${cause}`] : []),
  ]);
  await session.output.result({ counts: { new: news }, workspaces }, () =>
    session.status === EXIT.done ? [] : [...workspaceLines(rounds), '', ...bullets(notes)],
  );
}
