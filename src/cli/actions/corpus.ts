import { resolve } from 'node:path';
import { corpusTools } from '../../core/index.ts';
import { EXIT } from '../exit-status.ts';
import type { Session } from '../session.ts';
import { progressDisplay } from '../terminal/progress.ts';
import { buildLines, checkLines, downloadLines } from '../views/corpus.ts';

export async function download(
  session: Session,
  given: string,
  flags: { concurrency?: number },
): Promise<void> {
  const { downloadCorpus } = await corpusTools();
  const path = resolve(given);
  const onProgress = progressDisplay(session.output);
  const result = await session.cancellable((signal) =>
    downloadCorpus(path, { ...flags, signal, onProgress }),
  );
  if (!result.complete) session.status = EXIT.incomplete;
  await session.output.result({ path, ...result }, () => downloadLines(path, result));
}

export async function build(session: Session, from: string, given: string): Promise<void> {
  const { buildCorpus } = await corpusTools();
  const path = resolve(given);
  const result = await buildCorpus(resolve(from), path, progressDisplay(session.output));
  if (!result.complete) session.status = EXIT.incomplete;
  await session.output.result({ path, ...result }, () => buildLines(path, result));
}

export async function check(session: Session, given: string): Promise<void> {
  const { checkCorpus } = await corpusTools();
  const path = resolve(given);
  const result = await checkCorpus(path, progressDisplay(session.output));
  if (result.faults.length > 0) session.status = EXIT.needsAction;
  await session.output.result({ path, ...result }, () => checkLines(path, result));
}
