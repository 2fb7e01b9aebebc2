import type { Command } from 'commander';
import { sampleFile } from '../../sandbox/samples.ts';
import { UserError, withRemedy } from '../../shared/errors.ts';
import { liveReadOf } from '../../shared/origin.ts';
import { withAccess } from '../access.ts';
import { EXIT } from '../exit-status.ts';
import { conclude, watched, withLookUps, withPasswordSources, type LookUpOptions } from '../look-ups.ts';
import { examples, ID_HELP } from '../options/help.ts';
import type { Session } from '../session.ts';
import { unlocked, withKeyFile, withPassword, type UnlockOptions } from '../unlock.ts';

interface ResumeOptions extends LookUpOptions, UnlockOptions {}

export function addResumeCommand(program: Command, session: Session): void {
  const command = program
    .command('resume')
    .description('finish an incomplete audit')
    .argument('<id>', ID_HELP)
    .argument(
      '[file...]',
      'the same input again: needed for cards, and when no lasting key sealed the look-ups. A vault from --from is read again by itself',
    )
    .addHelpText('after', examples('resume latest', 'resume k7m2xq4p cards-on-file.csv'));
  withLookUps(withPasswordSources(withKeyFile(withPassword(command)))).action(
    (id: string, paths: string[], options: ResumeOptions) => resume(session, id, paths, options),
  );
}

async function resume(
  session: Session,
  given: string,
  paths: string[],
  options: ResumeOptions,
): Promise<void> {
  session.statusIfCancelled = EXIT.incomplete;
  const engine = await session.engine();
  const audit = engine.queries.audit({ id: given });
  const { id, kind, sample, finishWith } = audit;
  const from = liveReadOf(audit)?.manager;
  const files = sample && finishWith === 'file' && paths.length === 0 ? [sampleFile(kind).path] : paths;
  const finished = await withAccess(session, sample, (access) =>
    unlocked(session.output, files, { ...options, from }, (input) =>
      watched(session, options, (run) => engine.resume(id, input, access, run)),
    ),
  ).catch((error: unknown) => {
    if (!(error instanceof UserError) || error.code !== 'file-needed') throw error;
    throw withRemedy(error, `Name the same file again: exposure-audit resume ${id} FILE`);
  });
  if (finished.id !== id)
    session.output.note(
      `The vault has changed since audit ${id}, so it was audited afresh as ${finished.id}.`,
    );
  await conclude(session, finished);
}
