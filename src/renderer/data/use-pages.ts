import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Problem } from '../../shared/errors.ts';
import type { CallInput, CallOutputs } from '../../shared/ipc.ts';
import { call } from './bridge.ts';
import { LIVE } from './use-query.ts';

type PagedName = 'items' | 'tableRows' | 'compare' | 'activity';
type RowOf<Name extends PagedName> = CallOutputs[Name]['rows'][number];

const PAGE_ROWS = 200;
/** A million rows would pass Chromium's height limit, so a longer list is shown this many at a time. */
const MAX_ROWS_SHOWN = 10_000;

export interface Rows<Row> {
  /** Undefined until the first page has come. */
  rows: Row[] | undefined;
  /** Changes when the rows answer another question. */
  key?: string;
  problem?: Problem;
  loading?: boolean;
  /** Each of these actions is set only while it is possible. */
  loadMore?: () => void;
  showNext?: () => void;
  showFirst?: () => void;
  reload?: () => void;
}

/** Rows by cursor, for a table that asks for more as it scrolls. `page` is the last reply, for its totals. */
export function usePages<Name extends PagedName>(
  name: Name,
  input: CallInput<Name>,
): Rows<RowOf<Name>> & { page: CallOutputs[Name] | undefined } {
  const question = JSON.stringify(input);
  const [start, setStart] = useState<{ question: string; cursor?: string }>({ question });
  if (start.question !== question) setStart({ question });
  const key = `${question} ${start.cursor ?? ''}`;
  const query = useInfiniteQuery({
    queryKey: [LIVE, name, key],
    queryFn: ({ pageParam }) => call(name, { ...input, after: pageParam || undefined, limit: PAGE_ROWS }),
    initialPageParam: start.cursor ?? '',
    getNextPageParam: (last) => (last.ok ? last.value.next : null),
    placeholderData: keepPreviousData,
  });

  const last = query.data?.pages.at(-1);
  const pages = query.data?.pages.flatMap((outcome) => (outcome.ok ? [outcome.value] : []));
  const rows = pages?.flatMap((page): RowOf<Name>[] => page.rows);
  const loading = query.isPending || query.isPlaceholderData;
  const next = last?.ok && !loading ? last.value.next : null;
  const full = (rows?.length ?? 0) >= MAX_ROWS_SHOWN;
  return {
    rows,
    key,
    page: pages?.at(-1),
    problem: last?.ok === false ? last.problem : undefined,
    loading,
    loadMore: next && !full && !query.isFetching ? () => void query.fetchNextPage() : undefined,
    showNext: next && full ? () => setStart({ question, cursor: next }) : undefined,
    showFirst: start.cursor ? () => setStart({ question }) : undefined,
    reload: () => void query.refetch(),
  };
}
