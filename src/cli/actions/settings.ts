import { resolve } from 'node:path';
import { requireCorpusSetting } from '../../core/engine.ts';
import { corpusTools, toProblem } from '../../core/index.ts';
import { describeCorpus } from '../../shared/corpus.ts';
import type { Session } from '../session.ts';
import { settingsLines } from '../views/setup.ts';

export interface SettingsFlags {
  organisation?: string;
  preparer?: string;
  marking?: string;
  corpus?: string | false;
  pwned?: boolean;
  retention?: number | false;
  concurrency?: number;
  maxRequests?: number | false;
}

export async function settings(
  session: Session,
  { corpus, retention, maxRequests, ...rest }: SettingsFlags,
): Promise<void> {
  const { output } = session;
  const { queries } = await session.engine();
  const changes = {
    ...rest,
    ...(corpus !== undefined && {
      corpusPath: corpus ? await checkedCorpus(session, resolve(corpus)) : null,
    }),
    ...(retention !== undefined && { retentionDays: retention || null }),
    ...(maxRequests !== undefined && { recheckMaxRequests: maxRequests || null }),
  };
  if (Object.keys(changes).length > 0) queries.saveSettings(changes);
  const removed = retention && queries.applyRetention({ confirmed: true });
  if (removed) output.note(removed);
  noteLostCorpus(session);
  const all = queries.settings({});
  const {
    theme: _theme,
    welcomed: _welcomed,
    corpusDownloadPath: _download,
    accountChangedAt: _changed,
    recoveryKeyAsked: _asked,
    ...current
  } = all;
  await output.result(current, () => settingsLines(all));
}

/** Or "Corpus: None" would pass for the user's choice. */
export function noteLostCorpus({ output, workspace }: Session): void {
  try {
    requireCorpusSetting(workspace().folder);
  } catch (error) {
    const { message, remedy } = toProblem(error);
    output.note(`${message} ${remedy}`);
  }
}

async function checkedCorpus({ output }: Session, path: string): Promise<string> {
  const { notes, ...facts } = (await corpusTools()).inspectCorpus(path);
  output.note(`The corpus holds ${describeCorpus(facts)}.`);
  for (const text of notes) output.note(text);
  return path;
}
