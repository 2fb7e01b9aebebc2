import { z } from 'zod';
import type { Chain } from './activity.ts';
import { kindTotal, type AuditSummary } from './audits.ts';
import { counted, formatCount, formatDay, listed } from './format.ts';
import { KIND_FACTS, tableOf } from './kinds.ts';
import { matchTotal } from './totals.ts';

export const REPORT_FORMATS = ['pdf', 'html', 'xlsx', 'csv', 'json', 'pack'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** The user's own columns can name customers, so they stay out of what is handed to others. */
export function carriesColumns(format: ReportFormat): boolean {
  return format === 'csv' || format === 'json' || format === 'xlsx';
}

export const FRAMEWORKS = {
  'nist-800-63b': 'NIST SP 800-63B-4',
  'nist-800-53': 'NIST SP 800-53 Rev. 5',
  'pci-dss': 'PCI DSS 4.0.1',
  cis: 'CIS Controls 8.1',
  'iso-27001': 'ISO/IEC 27001:2022',
  soc2: 'SOC 2',
  asvs: 'OWASP ASVS 5.0',
} as const;
export type FrameworkId = keyof typeof FRAMEWORKS;
export const FRAMEWORK_IDS = Object.keys(FRAMEWORKS) as [FrameworkId, ...FrameworkId[]];

export const reportOptionsSchema = z.object({
  id: z.string().max(40),
  /** By default, from the settings. */
  organisation: z.string().max(200).optional(),
  preparer: z.string().max(200).optional(),
  /** On every page. Empty for none. */
  marking: z.string().max(60).optional(),
  /** A review is carried as typed: nothing checks who typed it. */
  reviewer: z.string().max(200).optional(),
  reviewDate: z.iso.date().optional(),
  reviewResponse: z.string().max(2000).optional(),
  /** The preparer's own words on what was audited. */
  scope: z.string().max(2000).optional(),
  /** By default, all. */
  frameworks: z.array(z.enum(FRAMEWORK_IDS)).optional(),
  pseudonyms: z.boolean().optional(),
  /** Narrows the lists to what is new since the previous audit. Counts and controls stay whole. */
  onlyNew: z.boolean().optional(),
  folder: z.string().max(1000).optional(),
  owner: z.string().max(200).optional(),
  /** The earlier audit to compare with. By default the one before in its series; null for none. */
  compareWith: z.string().max(40).nullable().optional(),
});
export type ReportOptions = z.infer<typeof reportOptionsSchema>;

/** One line on whom a report will name, for the user to read before handing it over. */
export function whomReportNames(
  { kind, totals, extent, carry = [] }: Pick<AuditSummary, 'kind' | 'totals' | 'extent' | 'carry'>,
  { pseudonyms, onlyNew, folder, owner }: Omit<ReportOptions, 'id'>,
  format: ReportFormat,
): string {
  if (pseudonyms) return 'It names nobody, except in the words that you type here.';
  const { tableRow, namedBy } = KIND_FACTS[kind];
  const table = tableOf(kind);
  const all = counted(table.isEntry ? totals.entries : kindTotal(totals, table.items[0]), ...tableRow);
  const isChosen = folder !== undefined || owner !== undefined;
  const part = `the ${isChosen ? 'chosen ' : ''}${tableRow[1]}`;
  const listsEveryRow = format !== 'pdf' && format !== 'html' && !onlyNew;
  const own = listsEveryRow
    ? isChosen
      ? part
      : `the file's ${all}`
    : `${part} that need attention or have changed`;
  const others =
    extent === 'whole' || format === 'csv' ? '' : ` and those outstanding from the series' other files`;
  const matches = matchTotal(totals.items.card);
  const columns =
    carriesColumns(format) && carry.length > 0 && matches > 0
      ? `, ${onlyNew ? 'those' : `the ${formatCount(matches)}`} with a match also by ${listed(carry.map((name) => `“${name}”`))}`
      : '';
  return `It names ${own}${others}, ${namedBy}${columns}, and anyone named in a decision.`;
}

export const HANDOUT_OPTIONS = {
  id: true,
  organisation: true,
  preparer: true,
  marking: true,
  folder: true,
  owner: true,
} as const;
export const handoutOptionsSchema = reportOptionsSchema.pick(HANDOUT_OPTIONS);
export type HandoutOptions = z.infer<typeof handoutOptionsSchema>;

export const periodOptionsSchema = reportOptionsSchema
  .omit({ id: true, folder: true, owner: true, compareWith: true })
  .extend({ since: z.iso.date(), until: z.iso.date() });
export type PeriodOptions = z.infer<typeof periodOptionsSchema>;
/** The first and last day, in UTC. */
export type Period = Pick<PeriodOptions, 'since' | 'until'>;

/** A signed pack, or its cover alone. */
export const PERIOD_FORMATS = ['pack', 'pdf'] as const;
export type PeriodFormat = (typeof PERIOD_FORMATS)[number];

export function periodFileName({ since, until }: Period, format: PeriodFormat): string {
  const days = `${since}-to-${until}`;
  return format === 'pdf' ? `exposure-audit-report-${days}.pdf` : `exposure-audit-evidence-${days}.zip`;
}

export interface SavedHandout {
  /** Null for the entries that have none. */
  owner: string | null;
  open: number;
  /** The names of its two files. */
  pdf: string;
  draft: string;
}

export const CONTROL_RESULT_WORDS = {
  'no-exceptions': 'No exceptions found',
  exceptions: 'Exceptions found',
  'not-assessed': 'Not assessed',
} as const;

export interface ControlResult {
  framework: FrameworkId;
  /** The framework's own number for it. */
  reference: string;
  title: string;
  /** What it asks, in our words. */
  asks: string;
  result: keyof typeof CONTROL_RESULT_WORDS;
  /** A sentence on what the result rests on. */
  basis: string;
  cannotShow: string;
  exceptionCount: number;
  uncheckedCount: number;
  /** The first of the exceptions. */
  exceptions: { number: number; row: number; label: string }[];
}

/** Whether a pack's activity log carries on from an earlier pack's. */
export interface PackHistory {
  result: 'unchanged' | 'rewritten' | 'unknown';
  text: string;
}

export const HISTORY_LIMITS =
  'This does not show that the log was true or whole when the earlier pack was made, or that later events or stored results were left alone. A signer who alters the program can sign any history.';

export const INCOMPLETE_PERIOD =
  'A series has no audit of a whole file in the period, or its latest is incomplete.';

/** Such as "1 Jan 2026 to 31 Dec 2026". */
export function describeDays({ since, until }: Period): string {
  return `${formatDay(since)} to ${formatDay(until)}`;
}

export function describePeriod(period: NonNullable<PackCheck['period']>): string {
  return `${describeDays(period)}: ${counted(period.audits, 'audit')}, in a workspace of ${counted(period.series, 'series', 'series')}`;
}

export interface PackCheck {
  /** Everything holds: the signature, every member, and the pin and the history if they were asked for. */
  valid: boolean;
  signatureValid: boolean;
  changed: string[];
  added: string[];
  removed: string[];
  /** Of the signer's public key; null when the pack has none that can be read. */
  fingerprint: string | null;
  /** False when it was signed with a key held only in memory. */
  pinnable: boolean;
  /** Null when no pin was given. */
  pinMatches: boolean | null;
  /** From the manifest, and only when its signature holds. */
  audit: { id: string; name: string; demo: boolean; complete: boolean; signedAt: string } | null;
  /** In place of `audit`, for a pack of a period. */
  period: {
    since: string;
    until: string;
    series: number;
    audits: number;
    complete: boolean;
    signedAt: string;
  } | null;
  /** The signer's activity log when the pack was made. */
  activity: Chain | null;
  /** Null when no earlier pack was given. */
  history: PackHistory | null;
  /** A sentence for each thing that is wrong. */
  faults: string[];
}
