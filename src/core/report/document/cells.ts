import { rangeFor } from '../../../shared/audit-view.ts';
import type { AuditSummary } from '../../../shared/audits.ts';
import { counted, formatCount, joined, sentences } from '../../../shared/format.ts';
import type { Item } from '../../../shared/items.ts';
import { isOwnRow, type TableRow } from '../../../shared/table.ts';
import { VERDICT_WORDS, type ItemKind, type Verdict } from '../../../shared/verdicts.ts';
import type { ReportBlock, Cell, ReportTable, Text } from './blocks.ts';

const LONGEST_NAME = 500;

/** A name from the input or the service can be any length, and one of them must not fill the report. */
export function bounded(name: string): string {
  if (name.length <= LONGEST_NAME) return name;
  const characters = Array.from(name);
  const rest = characters.length - LONGEST_NAME;
  if (rest <= 0) return name;
  return `${characters.slice(0, LONGEST_NAME).join('')}… [and ${counted(rest, 'more character')}]`;
}

export const strong = (text: string): Text => ({ text: bounded(text), look: 'strong' });
export const muted = (text: string): Text => ({ text: bounded(text), look: 'muted' });
/** Cut to one line on a page. */
export const brief = (text: string, look?: Text['look']): Text => ({
  text: bounded(text),
  look,
  brief: true,
});
export const paragraphs = (typed: string): Text[] => typed.split(/[\r\n]+/).map((text) => ({ text }));
export const paragraph = (text: string): ReportBlock => ({ type: 'paragraph', text });
export const note = (text: string): ReportBlock => ({ type: 'paragraph', text, muted: true });
export const heading = (text: string): ReportBlock => ({ type: 'heading', text });

/** The values, if the condition holds. */
export function when<Value>(condition: unknown, ...values: Value[]): Value[] {
  return condition ? values : [];
}

/** A column of counts, or of the dashes that stand for them, is set to the right. */
export function table(widths: Record<string, number>, rows: Cell[][]): ReportTable {
  const columns = Object.entries(widths).map(([name, width], index) => ({
    name,
    width,
    numeric: index > 0 && rows.some((row) => typeof row[index] === 'number' || row[index] === '–'),
  }));
  return { type: 'table', columns, rows };
}

/** Says what a shortened list leaves out. */
export function remainder(shown: number, total: number, where = 'The CSV report'): ReportBlock[] {
  const text = `These are the first ${formatCount(shown)} of ${formatCount(total)}. ${where} has the other ${formatCount(total - shown)} too.`;
  return when(total > shown, paragraph(text));
}

export function verdictBadge(verdict: Verdict): Text {
  return { text: VERDICT_WORDS[verdict].name, tone: verdict };
}

export function verdictCell(audit: AuditSummary, kind: ItemKind, verdict: Verdict): Text[] {
  return [verdictBadge(verdict), muted(verdict === 'not-found' ? rangeFor(audit, kind) : '')];
}

function describeCard({ card }: Item): string {
  return card ? sentences([card.brand, card.last4 && `ending ${card.last4}`]) : '';
}

/** What it is, and where to find it in the input. */
export function itemCell(audit: AuditSummary, item: Item): Text[] {
  const file = audit.files.length > 1 && audit.files[item.file]?.name;
  const card = item.card && [describeCard(item), item.card.reference];
  return [
    strong(item.label),
    muted(joined(' · ', [...(card ?? []), item.hasLabel && `Row ${item.row}`, file])),
  ];
}

/** As `itemCell`, for a task, whose row may be in another audit's file, or in none. */
export function rowCell(audit: AuditSummary, row: TableRow): Text[] {
  const [item] = row.items;
  if (item && isOwnRow(row)) return itemCell(audit, item);
  const place = row.entry ?? item;
  return [
    strong(row.title),
    muted(joined(' · ', [row.entry?.username, item?.card?.reference])),
    muted(joined(' · ', [item && describeCard(item), place && `Row ${place.row} of audit ${row.auditId}`])),
  ];
}
