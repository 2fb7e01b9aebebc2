import { QUERY_INPUTS, type QueryInput, type QueryName } from '../../shared/queries.ts';
import type { Settings } from '../../shared/settings.ts';
import type { Handlers } from '../ipc/handlers.ts';
import type { Context } from './context.ts';

/** Main passes each query on, and takes the window's theme from the settings as they come back. */
export function queryHandlers({ processes, window }: Context): Pick<Handlers, QueryName> {
  function applied(settings: Settings): Settings {
    window.setTheme(settings.theme);
    return settings;
  }

  const passedOn = (Object.keys(QUERY_INPUTS) as QueryName[]).map((name) => [
    name,
    (input: QueryInput<QueryName>) => processes.query(name, input),
  ]);
  return {
    ...(Object.fromEntries(passedOn) as Pick<Handlers, QueryName>),
    settings: () => processes.query('settings', {}).then(applied),
    saveSettings: (changes) => processes.query('saveSettings', changes).then(applied),
  };
}
