import { resolve } from 'node:path';
import { corpusTools } from '../../core/index.ts';
import { counted } from '../../shared/format.ts';
import { applyRetention, type Session } from '../session.ts';
import { settingsLines } from '../views/setup.ts';

export interface SettingsFlags {
  organisation?: string;
  preparer?: string;
  corpus?: string | false;
  retention?: number | false;
  concurrency?: number;
}

export async function settings(
  session: Session,
  { corpus, retention, ...rest }: SettingsFlags,
): Promise<void> {
  const { output } = session;
  const { queries } = await session.engine();
  const changes = {
    ...rest,
    ...(corpus !== undefined && {
      corpusPath: corpus ? await checkedCorpus(session, resolve(corpus)) : null,
    }),
    ...(retention !== undefined && { retentionDays: retention || null }),
  };
  if (Object.keys(changes).length > 0) {
    queries.saveSettings(changes);
    applyRetention(await session.engine(), output);
  }
  const { theme: _theme, welcomed: _welcomed, ...current } = queries.settings({});
  await output.result(current, () => settingsLines(current));
}

async function checkedCorpus({ output }: Session, path: string): Promise<string> {
  const corpus = (await corpusTools()).openCorpus(path);
  corpus.close();
  output.note(`The corpus holds about ${counted(corpus.estimatedHashes, 'hash', 'hashes')}.`);
  for (const { text } of corpus.notices) output.note(text);
  return path;
}
