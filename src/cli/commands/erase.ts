import type { Command } from 'commander';
import { BEYOND_ERASURE, describeErasure } from '../../shared/erasure.ts';
import { UserError } from '../../shared/errors.ts';
import { counted, listed } from '../../shared/format.ts';
import { examples } from '../options/help.ts';
import { textUpTo } from '../options/values.ts';
import type { Session } from '../session.ts';
import { paragraph } from '../terminal/layout.ts';
import { badUsage } from '../usage.ts';

export function addEraseCommand(program: Command, session: Session): void {
  program
    .command('erase')
    .summary('remove one person from every audit and task')
    .description(
      `Removes a person's names, IDs, card details and ownerships from every audit and task of the workspace, at once and for good. Counts and verdicts stay. ${BEYOND_ERASURE}`,
    )
    .argument('<text>', 'their whole address, or your own ID for the customer', textUpTo(1000))
    .option('--dry-run', 'show what would be removed, and stop')
    .addHelpText('after', examples('erase ann@larkfield.example --dry-run', 'erase CUS-10511'))
    .action((text: string, options: { dryRun?: boolean }) => erase(session, text, options));
}

/** Nothing that it prints repeats `text`, since the output may be kept as proof of the erasure. */
async function erase(
  session: Session,
  text: string,
  { dryRun = false }: { dryRun?: boolean },
): Promise<void> {
  const { output } = session;
  if (text.trim() === '') throw badUsage("Give the person's address or ID.", 'erase');
  const engine = await session.engine();
  const erasure = await engine.erase({ text: text.trim(), dryRun }, (await session.keys()).dataKey);
  const what = describeErasure(erasure);
  if (!what) {
    throw new UserError(
      'person-not-found',
      'Nothing in this workspace has that address or ID, so nothing was erased.',
      'Give the whole of it. "exposure-audit search" finds a part.',
    );
  }
  const { audits, series } = erasure;
  const where = audits > 0 ? `, in ${counted(audits, 'audit')}` : '';
  const whose = series.length > 0 ? ` of ${listed(series.map((name) => `“${name}”`))}` : '';
  await output.result({ dryRun, ...erasure, notes: [BEYOND_ERASURE] }, () => [
    ...(dryRun ? paragraph('Dry run: nothing was erased.', { style: 'bold' }) : []),
    ...paragraph(
      `${dryRun ? 'The person would be' : 'The person was'} erased from ${what}${where}${whose}. Counts and verdicts stay.`,
    ),
    ...paragraph(BEYOND_ERASURE),
  ]);
}
