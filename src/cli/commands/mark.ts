import { Option, type Command } from 'commander';
import type { AuditSummary } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import { takes } from '../../shared/kinds.ts';
import type { Marks } from '../../shared/marks.ts';
import { SUGGESTION_CODES, type SuggestionCode } from '../../shared/suggestions.ts';
import { examples, ID_HELP } from '../options/help.ts';
import { listOf, repeated, textUpTo, wholeNumber } from '../options/values.ts';
import type { Session } from '../session.ts';
import { paragraph } from '../terminal/layout.ts';
import { badUsage } from '../usage.ts';
import { describeMarks, folderLines, reviewLines } from '../views/marks.ts';

interface MarkOptions {
  folder?: string[];
  row?: number;
  owner?: string;
  critical?: boolean;
  inScope?: true;
  outOfScope?: true;
  dismiss?: SuggestionCode[];
  clear?: true;
  confirm?: true;
}

export function addMarkCommand(program: Command, session: Session): void {
  program
    .command('mark')
    .summary('give folders or entries an owner, importance and scope')
    .description(
      "Sets marks on a vault's folder or entry. They change the ranking and carry to later audits of the series. A card or an address that has a task can be given an owner. With no options, lists the folders and their marks.",
    )
    .argument('<id>', ID_HELP)
    .option('--folder <name>', 'a folder, with its subfolders; can be repeated', repeated(String))
    .addOption(
      new Option('--row <n>', 'one entry, card or address').argParser(wholeNumber(1)).conflicts('folder'),
    )
    .option('--owner <name>', 'who is to fix it', textUpTo(200))
    .option('--critical', 'rank it higher')
    .option('--no-critical', 'it is not critical, even if its folder is')
    .option('--in-scope', 'it is in scope, even if its folder is not')
    .addOption(new Option('--out-of-scope', 'rank it lower').conflicts('inScope'))
    .addOption(
      new Option('--dismiss <codes>', `stop suggesting any of: ${SUGGESTION_CODES.join(', ')}`)
        .argParser(listOf(SUGGESTION_CODES))
        .conflicts('clear'),
    )
    .option('--clear', 'first remove the marks that it has, and bring back its suggestions')
    .addOption(
      new Option('--confirm', 'keep the marks that are listed for review').conflicts(['folder', 'row']),
    )
    .addHelpText(
      'after',
      examples(
        'mark latest',
        'mark latest --folder Finance --owner Accounts --critical',
        'mark latest --folder Shop --folder Roastery --owner Operations',
        'mark latest --row 12 --dismiss passkey',
        'mark latest --row 12 --clear',
      ),
    )
    .action((id: string, options: MarkOptions) => mark(session, id, options));
}

function marksGiven({ owner, critical, inScope, outOfScope, dismiss, clear }: MarkOptions): Partial<Marks> {
  return {
    ...(clear && { owner: null, critical: null, inScope: null, dismissed: [] }),
    ...(dismiss && { dismissed: dismiss }),
    ...(owner !== undefined && { owner: owner.trim() || null }),
    ...(critical !== undefined && { critical }),
    ...((inScope ?? outOfScope) && { inScope: !outOfScope }),
  };
}

async function markTask(session: Session, { id, demo }: AuditSummary, options: MarkOptions): Promise<void> {
  const { row, critical, inScope, outOfScope } = options;
  const { owner } = marksGiven(options);
  if (row === undefined || owner === undefined || (critical ?? inScope ?? outOfScope) !== undefined)
    throw badUsage('Outside a vault, give --row with --owner or --clear.', 'mark');
  (await session.engine()).queries.setMarks({ id, target: { row }, marks: { owner } });
  await session.output.result({ id, demo, row }, `Row ${row}: ${owner ? 'the owner is set' : 'no owner'}.`);
}

async function mark(session: Session, given: string, options: MarkOptions): Promise<void> {
  const { queries } = await session.engine();
  const audit = queries.audit({ id: given });
  const { id, demo } = audit;
  if (!takes(audit.kind, 'folders')) return markTask(session, audit, options);
  const { row, folder: folders = [] } = options;
  const target = row === undefined ? folders.length > 0 && { folders } : { row };
  const changes = marksGiven(options);
  const changing = Object.keys(changes).length > 0;
  if (!target && !changing) {
    if (options.confirm) queries.confirmMarks({ id });
    const [all, toReview] = [queries.folders({ id }), queries.marksToReview({ id })];
    return session.output.result({ id, demo, folders: all, toReview }, () => [
      ...folderLines(audit, all),
      ...reviewLines(id, toReview),
    ]);
  }
  if (!target) throw badUsage('Say what to mark, with --folder or --row.', 'mark');
  if (!changing) throw badUsage('Give a mark, such as --owner, --critical or --out-of-scope.', 'mark');

  const read = (): { name: string; marks: Marks; folder?: string }[] => {
    if (row !== undefined) {
      const { entry, ownMarks } = queries.entry({ id, row });
      return [{ name: `${entry.title} (row ${row})`, marks: ownMarks }];
    }
    const known = new Map(queries.folders({ id }).map((summary) => [summary.folder, summary.marks]));
    return folders.map((name, index) => {
      const marks = known.get(name);
      if (marks) return { name: `Folder "${name}"`, folder: name, marks };
      throw new UserError(
        'folder-not-found',
        folders.length > 1
          ? `The audit has no folder of the name given as number ${index + 1}, so none was marked.`
          : 'The audit has no folder of that name.',
        `"exposure-audit mark ${id}" lists its folders.`,
      );
    });
  };
  // Refuses a target that does not exist before anything is saved.
  read();
  queries.setMarks({ id, target, marks: changes });
  const marked = read();
  const values = marked.map(({ name: _name, ...value }) => ({ row, ...value }));
  await session.output.result(
    { id, demo, ...values.at(-1), ...(marked.length > 1 && { marked: values }) },
    () =>
      marked.flatMap(({ name, marks }) =>
        paragraph(`${name}: ${describeMarks(marks) || 'no marks of its own'}.`),
      ),
  );
}
