import { QUERY_INPUTS, type QueryInput, type QueryName } from '../../shared/queries.ts';
import type { Handlers } from '../ipc/handlers.ts';
import type { Context } from './context.ts';

type PlainQuery = Exclude<QueryName, 'settings' | 'saveSettings'>;

/** The queries that main only passes on. */
export function queryHandlers({ processes }: Context): Pick<Handlers, PlainQuery> {
  const names = (Object.keys(QUERY_INPUTS) as QueryName[]).filter(
    (name) => name !== 'settings' && name !== 'saveSettings',
  );
  return Object.fromEntries(
    names.map((name) => [name, (input: QueryInput<PlainQuery>) => processes.query(name, input)]),
  ) as Pick<Handlers, PlainQuery>;
}
