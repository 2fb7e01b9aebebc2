import { use, useEffect, useEffectEvent, useState } from 'react';
import type { Problem } from '../../shared/errors.ts';
import type { CallInput, CallOutputs, Outcome } from '../../shared/ipc.ts';
import type { Page } from '../../shared/queries.ts';
import { call } from './bridge.ts';
import { RevisionContext } from './revision.ts';

type PagedName = 'items' | 'fixList' | 'compare' | 'activity';
type RowOf<Name extends PagedName> = CallOutputs[Name]['rows'][number];

const PAGE_ROWS = 200;
/** A million rows would pass Chromium's height limit, so a long list is read a stretch at a time. */
const STRETCH_ROWS = 10_000;

export interface Rows<Row> {
  /** Undefined until the first page has come. */
  rows: Row[] | undefined;
  /** Changes when the rows answer another question. */
  key?: string;
  problem?: Problem;
  loading?: boolean;
  /** Each is set while it can be done. */
  loadMore?: () => void;
  nextStretch?: () => void;
  firstStretch?: () => void;
  reload?: () => void;
}

interface Loaded<Name extends PagedName> {
  key: string;
  /** The revision and attempt at which it was read. */
  version: string;
  rows: RowOf<Name>[];
  page?: CallOutputs[Name];
  problem?: Problem;
}

/** Rows by cursor, for a table that asks for more as it scrolls. `page` is the last reply, for its totals. */
export function usePages<Name extends PagedName>(
  name: Name,
  input: CallInput<Name>,
): Rows<RowOf<Name>> & { page: CallOutputs[Name] | undefined } {
  const revision = use(RevisionContext);
  const [attempt, setAttempt] = useState(0);
  const [loaded, setLoaded] = useState<Loaded<Name>>();
  const question = JSON.stringify(input);
  const [reach, setReach] = useState<{ question: string; from?: string; rows: number }>({
    question,
    rows: 1,
  });
  if (reach.question !== question) setReach({ question, rows: 1 });
  const key = `${question} ${reach.from ?? ''}`;
  const version = `${revision} ${attempt}`;

  const read = useEffectEvent(async (wanted: number, at: string, isCurrent: () => boolean) => {
    const ask = (after: string | undefined): Promise<Outcome<CallOutputs[Name]>> =>
      call(name, { ...input, after, limit: PAGE_ROWS });
    let held: Loaded<Name> =
      loaded?.key === key && loaded.version === at ? loaded : { key, version: at, rows: [] };
    while (!held.problem && held.rows.length < wanted && held.page?.next !== null) {
      const outcome = await ask(held.page?.next ?? reach.from);
      if (!isCurrent()) return;
      if (outcome.ok) {
        const page: Page<RowOf<Name>> = outcome.value;
        held = { ...held, rows: [...held.rows, ...page.rows], page: outcome.value };
      } else held = { ...held, problem: outcome.problem };
    }
    setLoaded(held);
  });

  useEffect(() => {
    let current = true;
    // oxlint-disable-next-line react/set-state-in-effect -- The state is the reply to a call.
    void read(reach.rows, version, () => current);
    return () => {
      current = false;
    };
  }, [key, version, reach.rows]);

  const settled = loaded?.key === key && loaded.version === version;
  const next = settled && !loaded.problem ? loaded.page?.next : null;
  const count = loaded?.rows.length ?? 0;
  return {
    rows: loaded?.rows,
    key: loaded?.key,
    page: loaded?.page,
    problem: loaded?.problem,
    loading: !settled,
    loadMore:
      next && count < STRETCH_ROWS && reach.rows <= count
        ? () => setReach({ ...reach, rows: count + 1 })
        : undefined,
    nextStretch:
      next && count >= STRETCH_ROWS ? () => setReach({ question, from: next, rows: 1 }) : undefined,
    firstStretch: reach.from ? () => setReach({ question, rows: 1 }) : undefined,
    reload: () => setAttempt(attempt + 1),
  };
}
