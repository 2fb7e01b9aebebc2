import type { DomainCoverage } from '../../../shared/domains.ts';
import { canHold } from '../../../shared/kinds.ts';
import type { ReportOptions } from '../../../shared/reports.ts';
import type { SiteListStatus } from '../../../shared/site-lists.ts';
import type { Suggestion } from '../../../shared/suggestions.ts';
import type { RequestProgress } from '../../../shared/requests.ts';
import type { RowDecision } from '../../../shared/table.ts';
import type { Engine } from '../../engine-api.ts';
import { appVersion } from '../../resources.ts';
import { scrubCardNumbers } from '../../scrub.ts';
import { DEFAULT_WORKSPACE, workspaceAt } from '../../workspaces/workspace.ts';
import { isInFilter } from './filter.ts';
import { history, type History } from './history.ts';
import type { ReportSelection } from './selection.ts';
import { summarise, type ItemSummary } from './summarise.ts';

/** Who a document is from, and when. */
export interface Letterhead {
  generatedAt: string;
  appVersion: string;
  organisation: string;
  /** Stands in for the organisation. Empty under pseudonyms, and for a workspace that was never named. */
  workspace: string;
  preparer: string;
  marking: string;
}

/** All that any format shows. */
export interface Report extends ReportSelection, ItemSummary, History, Letterhead {
  scope: string;
  /** The reviewer's details, as the user typed them. */
  review: { reviewer: string; date: string | null; response: string } | null;
  /** Every one: they are made by hand, and none may be hidden. */
  decisions: RowDecision[];
  /** Their counts are of the whole series, so a report on a part of it has none. */
  requests: RequestProgress[];
  coverage: DomainCoverage;
  /** None where only what is new is listed. */
  suggestions: Suggestion[];
  /** As they are now, which is what the suggestions come from. */
  siteLists: SiteListStatus[];
  /** The days to fix that applied, in sentences. */
  deadlines: string;
  /** Every source that there is, for how its method reads. */
  sources: Engine['sources'];
}

/** The user's own words, as a report may show them. */
function typed(text = ''): string {
  return scrubCardNumbers(text.trim());
}

export function letterheadOf(
  engine: Engine,
  options: Pick<ReportOptions, 'organisation' | 'preparer' | 'marking' | 'pseudonyms'>,
): Letterhead {
  const settings = engine.queries.settings({});
  const { name } = workspaceAt(engine.folder);
  return {
    workspace: options.pseudonyms || name === DEFAULT_WORKSPACE.name ? '' : typed(name),
    generatedAt: engine.now().toISOString(),
    appVersion: appVersion(),
    organisation: typed(options.organisation ?? settings.organisation),
    preparer: typed(options.preparer ?? settings.preparer),
    marking: typed(options.marking ?? settings.marking),
  };
}

export function typedWordsOf(options: Omit<ReportOptions, 'id'>): Pick<Report, 'scope' | 'review'> {
  const { scope, reviewer, reviewDate = null, reviewResponse } = options;
  const review = { reviewer: typed(reviewer), date: reviewDate, response: typed(reviewResponse) };
  return { scope: typed(scope), review: Object.values(review).some(Boolean) ? review : null };
}

export function buildReport(engine: Engine, selection: ReportSelection): Report {
  const [oldest] = selection.tableRows.flatMap(({ due, firstSeen }) => (due && firstSeen) ?? []).sort();
  return {
    ...selection,
    deadlines: engine.results.deadlines(selection.audit.id, oldest),
    ...summarise(selection),
    ...history(engine, selection),
    ...letterheadOf(engine, selection.options),
    sources: engine.sources,
    ...typedWordsOf(selection.options),
    decisions: decisions(engine, selection),
    requests: requests(engine, selection),
    coverage: coverage(engine, selection),
    suggestions: suggestions(engine, selection),
    siteLists: selection.audit.sample ? [] : engine.queries.siteLists({}).lists,
  };
}

/** The suggestions for the rows that the report covers, under the names that it gives them. */
function suggestions(engine: Engine, { audit, options, tableRows }: ReportSelection): Suggestion[] {
  const all = options.onlyNew ? [] : engine.queries.suggestions({ id: audit.id });
  const titles = new Map(all.length > 0 ? tableRows.map(({ number, title }) => [number, title]) : []);
  return all.flatMap(({ row, code }) => {
    const label = titles.get(row);
    return label === undefined ? [] : { row, label, code };
  });
}

function decisions(
  engine: Engine,
  { audit, filter, filteredAddresses, pseudonyms }: ReportSelection,
): RowDecision[] {
  const addresses = new Set(filteredAddresses.map(({ number }) => number));
  return engine.results
    .decisions(audit.id, pseudonyms !== null)
    .filter(
      ({ row }) =>
        !filter || (row.subject === 'address' ? addresses.has(row.number) : isInFilter(row, filter)),
    )
    .map(({ row, decision }) =>
      pseudonyms ? { row: pseudonyms.row(row), decision: pseudonyms.decision(decision) } : { row, decision },
    );
}

function requests(engine: Engine, { audit, filter, pseudonyms }: ReportSelection): RequestProgress[] {
  return filter
    ? []
    : engine.queries.requests({ id: audit.id }).map((one) => pseudonyms?.request(one) ?? one);
}

function coverage(engine: Engine, selection: ReportSelection): DomainCoverage {
  const { audit, filter, filteredAddresses, pseudonyms } = selection;
  if (!canHold(audit.kind, 'email')) return { domains: [], listedAt: null };
  const { domains, listedAt } = engine.queries.domainCoverage({ id: audit.id });
  const byDomain = Map.groupBy(filteredAddresses, ({ label }) => label.replace(/^.*@/, '').toLowerCase());
  const narrowed = domains.flatMap((domain) => {
    if (!filter) return [domain];
    const addresses = byDomain.get(domain.domain) ?? [];
    const exposed = addresses.filter(({ verdict }) => verdict === 'exposed').length;
    return addresses.length > 0 ? [{ ...domain, addresses: addresses.length, exposed }] : [];
  });
  return {
    listedAt,
    domains: narrowed.map((row) => ({ ...row, domain: pseudonyms?.domain(row.domain) ?? row.domain })),
  };
}
