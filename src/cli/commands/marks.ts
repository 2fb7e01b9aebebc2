import { Option, type Command } from 'commander';
import { DECISION_KINDS, type DecisionKind } from '../../shared/marks.ts';
import type { DecideOptions } from '../actions/decide.ts';
import type { MarkOptions } from '../actions/marks.ts';
import type { Session } from '../session.ts';
import { examples, ID_HELP } from './help.ts';
import { day, oneOf, repeated, textUpTo, wholeNumber } from './values.ts';

const DECISIONS = [...DECISION_KINDS, 'withdraw'] as const;

const actions = (): Promise<typeof import('../actions/marks.ts')> => import('../actions/marks.ts');

export function addMarkCommands(program: Command, session: Session): void {
  program
    .command('mark')
    .summary('give folders or entries an owner, importance and scope')
    .description(
      "Sets marks on a vault's folder or entry. They change the ranking and carry to later audits of the series. With no options, lists the folders and their marks.",
    )
    .argument('<id>', ID_HELP)
    .option('--folder <name>', 'a folder, with its subfolders; can be repeated', repeated(String))
    .addOption(new Option('--row <n>', 'one entry').argParser(wholeNumber(1)).conflicts('folder'))
    .option('--owner <name>', 'who is to fix it', textUpTo(200))
    .option('--critical', 'rank it higher')
    .option('--no-critical', 'it is not critical, even if its folder is')
    .option('--in-scope', 'it is in scope, even if its folder is not')
    .addOption(new Option('--out-of-scope', 'rank it lower').conflicts('inScope'))
    .option('--clear', 'first remove the marks that it has')
    .addOption(
      new Option('--confirm', 'keep the marks that are listed for review').conflicts(['folder', 'row']),
    )
    .addHelpText(
      'after',
      examples(
        'mark latest',
        'mark latest --folder Finance --owner Accounts --critical',
        'mark latest --folder Shop --folder Roastery --owner Operations',
        'mark latest --row 12 --clear',
      ),
    )
    .action(async (id: string, options: MarkOptions) => (await actions()).mark(session, id, options));

  program
    .command('decide')
    .summary('mark findings done, or record another decision')
    .description(
      'Records findings as done, fixed by hand, a false match or an accepted risk, so that they no longer count as open. "done" lapses if the next export has the same password or card. A decision is listed in reports, and never changes a verdict or an exit status. --row, --label, --item and --task can each be repeated.',
    )
    .argument('<id>', ID_HELP)
    .argument('<decision>', DECISIONS.join(', '), oneOf(DECISIONS))
    .option('--row <n>', 'the item on this row', repeated(wholeNumber(1)))
    .option('--label <text>', 'the item with this title, address or ID', repeated(String))
    .option(
      '--item <n>',
      'the item with this number, where a row or label has several',
      repeated(wholeNumber(1)),
    )
    .option('--task <id>', 'the task with this ID, as "tasks" lists it', repeated(textUpTo(40)))
    .option('--owner <name>', 'who answers for it', textUpTo(200))
    .option('--reason <text>', 'why', textUpTo(1000))
    .option('--approver <name>', 'who approved it', textUpTo(200))
    .option('--ticket <id>', 'its number in your own system', textUpTo(200))
    .option('--until <date>', 'the last day on which it holds', day)
    .addHelpText(
      'after',
      examples(
        'decide latest done --row 12 --row 15',
        'decide latest done --task t2k',
        'decide latest false-match --label CUS-10511',
        '# An accepted risk needs an owner, a reason and an end date.',
        'decide latest accepted --row 116 --owner IT \\\n    --reason "To be retired" --until 2030-06-30',
        'decide latest withdraw --row 116',
      ),
    )
    .action(async (id: string, decision: DecisionKind | 'withdraw', options: DecideOptions) =>
      (await import('../actions/decide.ts')).decide(session, id, decision, options),
    );
}
