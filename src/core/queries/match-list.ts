// Finds the rows of the table that a list of IDs names. A line that could mean none or several is reported.
import { UserError } from '../../shared/errors.ts';
import { escapeFormula } from '../../shared/escape-text.ts';
import type { ListMatch, UnmatchedLine } from '../../shared/id-list.ts';
import { KIND_FACTS } from '../../shared/kinds.ts';
import { isOpenStatus, isOutstanding } from '../../shared/tasks.ts';
import type { InputFiles } from '../engine-inputs.ts';
import { readIdList, type ListedId, type ListSheet, type Reading } from '../import/id-list.ts';
import { openFiles } from '../run/open-input.ts';
import { scrubCardNumbers } from '../scrub.ts';
import { findAudit } from '../store/audits.ts';
import type { Store } from '../store/database.ts';
import { namedRows, type NamedRow } from '../store/table-choices.ts';
import { scopeOf } from '../tasks/scope.ts';
import { taskIdText } from '../tasks/task-set.ts';
import { tableQuery } from './table.ts';

const LONGEST_SHOWN = 80;
/** A bullet or number before an ID, quotes around it, or a comma after it, as in an email. */
const DECORATION = /^(?:(?:[-*•–>]|\d+[.)])\s+)?["'‘“<]*|["'’”>,;.]+$/g;

type Field = 'label' | 'reference';
type Finder = (text: string, field: Field) => NamedRow[];
type Outcome = NamedRow | UnmatchedLine['why'];

function tidied(text: string): string {
  return text.replace(/\p{Default_Ignorable_Code_Point}/gu, '').trim();
}

function folded(text: string): string {
  return tidied(text).normalize('NFC').toLowerCase();
}

/** The closest first. */
function spellings(text: string): string[] {
  const tidy = tidied(text);
  return [...new Set([text, tidy, tidy.replace(DECORATION, '')])].filter(Boolean);
}

export async function matchList(store: Store, auditId: string, list: InputFiles): Promise<ListMatch> {
  const { db } = store;
  const sheets = (await Array.fromAsync(await openFiles(list), readIdList)).flat();
  const scope = scopeOf(store, findAudit(db, auditId));
  const texts = sheets.flatMap(({ readings, heading }) => [
    ...heading,
    ...readings.flatMap(({ ids }) => ids.map(({ id }) => id)),
  ]);
  const wanted = [...new Set([...new Set(texts)].flatMap(spellings))];
  for (const { kind } of KIND_FACTS[scope.audit.kind].tables) {
    const match = matchAmong(namedRows(db, tableQuery(db, scope, { kind }), wanted), sheets);
    if (match) return { kind, ...match };
  }
  // It is not quoted, since a wrong file may hold anything.
  throw new UserError(
    'item-not-found',
    'No line of the list matches anything in this audit, so nothing was recorded.',
    'Check that it is the list for this series. A spreadsheet drops the zeros that lead an ID, unless its column is text.',
  );
}

function matchAmong(rows: NamedRow[], sheets: ListSheet[]): ListMatch | undefined {
  const find = finderOf(rows);
  const tasks = new Map(rows.flatMap((row) => (row.task ? [[taskIdText(row.task), row] as const] : [])));
  const named = new Set<NamedRow>();
  const unmatched: UnmatchedLine[] = [];
  let isRelated = false;
  for (const { name: sheet, readings, heading, withoutHeader } of sheets) {
    // "cus_1, contacted" only looks like a header.
    const isData = heading.some((cell) => find(cell, 'label').length > 0);
    const { ids, field, found } = likeliest(isData ? withoutHeader() : readings, find);
    isRelated ||= found > 0 || ids.some(({ task }) => tasks.has(task ?? ''));
    for (const listed of ids) {
      const ofTask = tasks.get(listed.task ?? '');
      // Contacting customers erases no security code from the file.
      if (ofTask?.subject === 'file') continue;
      const outcome = listed.isUnticked ? 'unticked' : rowOf(listed, ofTask, find, field);
      if (typeof outcome === 'object') named.add(outcome);
      else {
        const text = found > 0 ? scrubCardNumbers(listed.id.trim()).slice(0, LONGEST_SHOWN) : '';
        unmatched.push({ line: listed.line, sheet, text, why: outcome });
      }
    }
  }
  if (!isRelated) return undefined;
  const { open = [], decided = [] } = Object.groupBy(named, ({ status }) =>
    isOpenStatus(status) ? 'open' : 'decided',
  );
  return { open: open.map(({ key }) => key), decided: decided.map(({ key }) => key), unmatched };
}

/** An ID as it is written comes before one in another case, even if only the other has a task. */
function finderOf(rows: NamedRow[]): Finder {
  function finder(field: Field): (text: string) => NamedRow[] {
    const having = rows.filter((row) => row[field] && row.subject !== 'file');
    const exact = Map.groupBy(having, (row) => row[field]);
    // As our own CSV has it.
    const escaped = Map.groupBy(
      having.filter((row) => !/^\w+$/.test(row[field])),
      (row) => escapeFormula(row[field]),
    );
    const loose = Map.groupBy(having, (row) => folded(row[field]));
    const known = new Map(exact);
    return (text) => {
      for (const spelling of having.length === 0 || known.has(text) ? [] : spellings(text)) {
        const found = exact.get(spelling) ?? escaped.get(spelling) ?? loose.get(folded(spelling));
        if (found && !known.has(text)) known.set(text, found);
      }
      return known.get(text) ?? [];
    };
  }
  const finders = { label: finder('label'), reference: finder('reference') };
  return (text, field) => finders[field](text);
}

interface Candidate extends Reading {
  field: Field;
  found: number;
}

/** The reading that finds most, unless another that is as likely to be meant names other rows. */
function likeliest(readings: Reading[], find: Finder): Candidate {
  const all = readings
    .flatMap((reading) =>
      (['label', 'reference'] as const).map((field) => ({
        ...reading,
        field,
        found: reading.ids.filter(({ id }) => find(id, field).length > 0).length,
      })),
    )
    .sort((first, second) => second.found - first.found);
  const named = all.filter(({ from, found }) => from === 'named' && found > 0);
  const [best = { from: 'column', ids: [], field: 'label', found: 0 }, ...others] =
    named.length > 0 ? named : all;
  if (best.from === 'lines') return best;
  const disagrees = ({ from, ids, field, found }: Candidate): boolean =>
    found > 0 &&
    from !== 'lines' &&
    ids !== best.ids &&
    ids.some(({ id }, index) => {
      const [own, meant] = [find(id, field), find(best.ids[index]?.id ?? '', best.field)];
      return own.length > 0 && meant.length > 0 && !own.some((row) => meant.includes(row));
    });
  if (!others.some(disagrees)) return best;
  throw new UserError(
    'list-unclear',
    'Several columns of the list hold IDs, so nothing was recorded.',
    'Give one ID a line, or put the header “ID” over only the column that is meant.',
  );
}

function rowOf(listed: ListedId, ofTask: NamedRow | undefined, find: Finder, field: Field): Outcome {
  const { id, secondId, last4 } = listed;
  let fitting = find(id, field);
  if (fitting.length === 0) fitting = find(id, field === 'label' ? 'reference' : 'label');
  if (ofTask) {
    // A spreadsheet turns 0042 into 42, which may be another customer. Any other difference means mixed-up rows.
    if (fitting.length > 0 && !fitting.includes(ofTask) && Number(id) !== Number(ofTask.label))
      return 'several';
    fitting = [ofTask];
  }
  if (fitting.length === 0) return 'unknown';
  if (last4) fitting = fitting.filter((row) => !row.last4 || row.last4 === last4);
  if (fitting.length === 0) return 'other-card';
  if (fitting.some(({ reference }) => reference && reference === secondId))
    fitting = fitting.filter(({ reference }) => reference === secondId);
  // Of one customer's cards, only those with a task can be meant. Two spellings are two customers.
  const [only, another] = fitting.filter(({ status }) => isOutstanding(status));
  if (!only) return 'nothing-open';
  return another || fitting.some(({ label }) => label !== only.label) ? 'several' : only;
}
