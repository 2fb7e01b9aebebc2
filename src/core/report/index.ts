import type { AuditSummary } from '../../shared/audits.ts';
import { listChanges } from '../../shared/changes.ts';
import { dayOf } from '../../shared/days.ts';
import { counted } from '../../shared/format.ts';
import type { ChangeList } from '../../shared/queries.ts';
import {
  carriesColumns,
  type ControlResult,
  type HandoutOptions,
  type PackCheck,
  type PeriodOptions,
  type ReportFormat,
  type ReportOptions,
  type SavedHandout,
} from '../../shared/reports.ts';
import type { DataKey, Engine, SaveTarget } from '../engine-api.ts';
import { controlResults } from './controls/assess.ts';
import { LIMITS } from './document/blocks.ts';
import { documentOf } from './document/document.ts';
import { actionList } from './formats/action-list.ts';
import { activityCsv } from './formats/activity-csv.ts';
import { changesCsv } from './formats/changes-csv.ts';
import { itemsCsv } from './formats/items-csv.ts';
import { reportJson } from './formats/json.ts';
import { buildReport } from './model/report.ts';
import { select, type ReportSelection } from './model/selection.ts';
import { writeWhole, type Content } from './write-whole.ts';

/** What can be saved of one audit. */
export type Output = ReportFormat | 'actions' | 'new-matches' | 'changes' | 'handouts';

const ENDINGS: Partial<Record<Output, string>> = {
  actions: '-actions.csv',
  'new-matches': '-new-matches.csv',
  changes: '-changes.csv',
  pack: '-pack.zip',
  handouts: '-handouts',
};

export async function writeReport(
  engine: Engine,
  options: ReportOptions,
  format: ReportFormat,
  target: SaveTarget,
  dataKey: DataKey,
): Promise<void> {
  if (format === 'pack') engine.markPacked();
  using snapshot = engine.snapshot();
  const selection = select(snapshot, options, { withCarried: carriesColumns(format) });
  const sha256 = await writeWhole(engine, target, () => render(snapshot, selection, format, dataKey));
  const traits = [
    format,
    selection.pseudonyms && 'with pseudonyms',
    selection.filter && 'filtered',
    options.onlyNew && 'only new',
  ];
  engine.logActivity('export', selection.audit.id, `Report (${traits.filter(Boolean).join(', ')}).`, sha256);
}

async function render(
  engine: Engine,
  selection: ReportSelection,
  format: ReportFormat,
  dataKey: DataKey,
): Promise<Content> {
  if (format === 'csv') return itemsCsv(selection);
  const report = buildReport(engine, selection);
  switch (format) {
    case 'json':
      return reportJson(report);
    case 'html':
      return [(await import('./formats/html/html.ts')).htmlOf(documentOf(report, LIMITS.html))];
    case 'pdf':
      return (await import('./formats/pdf/pdf.ts')).pdfOf(documentOf(report));
    case 'xlsx':
      return (await import('./formats/xlsx/xlsx.ts')).workbookOf(report);
    case 'pack':
      return (await import('./pack/write-pack.ts')).packOf(engine, report, dataKey);
  }
}

/** One signed pack for all the workspace's series. */
export async function writePeriodPack(
  engine: Engine,
  options: PeriodOptions,
  target: SaveTarget,
  dataKey: DataKey,
): Promise<void> {
  const { periodPackOf } = await import('./period/write-period.ts');
  engine.markPacked();
  using snapshot = engine.snapshot();
  const sha256 = await writeWhole(engine, target, () => periodPackOf(snapshot, options, dataKey));
  engine.logActivity('export', null, `Evidence pack (${periodTraits(options)}).`, sha256);
}

/** The pack's cover alone, as a PDF. It is not signed. */
export async function writePeriodReport(
  engine: Engine,
  options: PeriodOptions,
  target: SaveTarget,
): Promise<void> {
  const { periodPdfOf } = await import('./period/write-period.ts');
  using snapshot = engine.snapshot();
  const sha256 = await writeWhole(engine, target, () => periodPdfOf(snapshot, options));
  engine.logActivity('export', null, `Report (${periodTraits(options)}).`, sha256);
}

function periodTraits({ since, until, pseudonyms }: PeriodOptions): string {
  return `${since} to ${until}${pseudonyms ? ', with pseudonyms' : ''}`;
}

export async function reportHtml(engine: Engine, options: ReportOptions): Promise<string> {
  const { htmlOf } = await import('./formats/html/html.ts');
  using snapshot = engine.snapshot();
  return htmlOf(documentOf(buildReport(snapshot, select(snapshot, options)), LIMITS.html));
}

export function assessControls(engine: Engine, options: ReportOptions): ControlResult[] {
  using snapshot = engine.snapshot();
  return controlResults(select(snapshot, options));
}

export async function writeActionList(
  engine: Engine,
  id: string,
  target: SaveTarget,
  { onlyNew, forSupport }: Pick<ReportOptions, 'onlyNew'> & { forSupport?: boolean } = {},
): Promise<{ rows: number }> {
  using snapshot = engine.snapshot();
  const selection = select(snapshot, { id, onlyNew }, { withCarried: true });
  const { rows, content } = actionList(snapshot, selection, forSupport);
  const sha256 = await writeWhole(engine, target, () => content);
  engine.logActivity('export', selection.audit.id, `Action list (${counted(rows, 'card')}).`, sha256);
  return { rows };
}

export async function writeChanges(
  engine: Engine,
  list: ChangeList,
  target: SaveTarget,
): Promise<{ rows: number }> {
  const { changes, ...comparison } = engine.results.changes(list.oldId, list.newId);
  const rows = listChanges(changes, list);
  const sha256 = await writeWhole(engine, target, () => changesCsv(comparison, rows));
  engine.logActivity('export', comparison.newId, `Changes (${counted(rows.length, 'row')}).`, sha256);
  return { rows: rows.length };
}

/** `target` is a folder, which is made if need be. */
export async function writeHandouts(
  engine: Engine,
  options: HandoutOptions,
  target: SaveTarget,
): Promise<SavedHandout[]> {
  const { saveHandouts } = await import('./handouts/write-handouts.ts');
  using snapshot = engine.snapshot();
  return await saveHandouts(snapshot, options, target);
}

/** Writes the handouts for the logins on a person's page. */
export async function writePersonHandouts(
  engine: Engine,
  person: string,
  target: SaveTarget,
): Promise<SavedHandout[]> {
  const { savePersonHandouts } = await import('./handouts/write-handouts.ts');
  using snapshot = engine.snapshot();
  return await savePersonHandouts(snapshot, person, target);
}

export async function writeActivityLog(engine: Engine, target: SaveTarget): Promise<void> {
  const sha256 = await writeWhole(engine, target, () => activityCsv(engine.results.activity()));
  engine.logActivity('export', null, 'Activity log.', sha256);
}

/** The file name holds no name from the input, so it also suits a report with pseudonyms. */
export function reportFileName(audit: AuditSummary, format: Output): string {
  const ending = ENDINGS[format] ?? `.${format}`;
  const parts = [
    'exposure-audit',
    audit.kind,
    dayOf(audit.startedAt),
    audit.id,
    audit.demo && 'demo',
    audit.status === 'incomplete' && 'incomplete',
  ];
  return parts.filter(Boolean).join('-') + ending;
}

/** With an `earlier` pack, it also checks that the activity log carries on from that one's. */
export async function verifyPack(path: string, pin?: string, earlier?: string): Promise<PackCheck> {
  return (await import('./pack/check-pack.ts')).checkPack(path, pin, earlier);
}
