import { rangeFor } from '../../../shared/audit-view.ts';
import { formatDay } from '../../../shared/format.ts';
import { hasSites } from '../../../shared/kinds.ts';
import { BREACH_SOURCE, breachList, creditOf, hasCopy, SITE_LIST_WORDS } from '../../../shared/site-lists.ts';
import { listsBehind } from '../../../shared/suggestions.ts';
import { ITEM_KINDS, type ItemKind } from '../../../shared/verdicts.ts';
import { REPORT_KINDS } from '../kinds.ts';
import type { Report } from './report.ts';
import { describeExtent } from './words.ts';

function applicable(all: (string | false)[]): string[] {
  return all.filter((sentence) => sentence !== false);
}

function has({ view }: Report, kind: ItemKind): boolean {
  return view.kinds.includes(kind);
}

/** A source's sentence for each kind that it answered. One that only finds matches was asked, even if it found none. */
function sourceMethods(report: Report): string[] {
  return ITEM_KINDS.filter((kind) => has(report, kind)).flatMap((kind) =>
    report.sources.flatMap(({ id, takes, matchesOnly }) => {
      const applies = report.audit.sources.some(
        (use) => use.id === id && (matchesOnly || use.answered.includes(kind)),
      );
      return (applies && takes[kind]) || [];
    }),
  );
}

function storedHashes({ kept, status }: Report['audit']): string {
  if (kept) return "The passwords' hashes are stored for re-checks, encrypted under the data key.";
  return status === 'complete'
    ? 'Any password hash that was stored while its look-up was pending was encrypted, and has been wiped.'
    : 'The hashes of passwords whose look-ups are pending may be stored, encrypted under the data key, until they are answered.';
}

/** A breach may have been added by a later copy of the list than the audit's own, so the latest of theirs is named. */
export function breachCredit({ exposures }: Pick<Report, 'exposures'>): string[] {
  const dates = exposures.flatMap(
    ({ record, fetchedAt }) => (record?.source === BREACH_SOURCE && fetchedAt) || [],
  );
  const date = dates.sort().at(-1);
  return date
    ? [`Breaches of sites are from ${SITE_LIST_WORDS.breaches.credit}, by a copy of ${formatDay(date)}.`]
    : [];
}

export function method(report: Report): string[] {
  const { audit } = report;
  const passwords = has(report, 'password');
  return applicable([
    "The input was read on the operator's own computer. To recognise an item in a later audit, a fingerprint of it was stored, which is of no use without the data key.",
    ...REPORT_KINDS[audit.kind].method,
    passwords && storedHashes(audit),
    ...sourceMethods(report),
    passwords &&
      'Strength was estimated with zxcvbn from 0 to 4, where under 3 is weak. Reuse and similarity were found by comparing the passwords in memory. Of its length, only the thresholds that a password meets were kept.',
    hasCopy(breachList(audit.siteLists)) &&
      "Each entry's site was compared, on this computer, with a public list of breaches that took passwords. A password was dated by its export, its entry's last edit and earlier audits.",
    ...breachCredit(report),
    ...listsBehind(report.suggestions, report.siteLists).map(
      (list) => `Suggestions are from ${creditOf(list)}`,
    ),
    'What was once found exposed stays exposed. If only an earlier audit found it, the item says when and by which source.',
    report.deadlines,
    audit.service === null && 'No exposure service answered in this audit.',
  ]);
}

export function limits(report: Report): string[] {
  const { audit } = report;
  const range = has(report, 'email') ? rangeFor(audit, 'email') : '';
  return applicable([
    audit.demo &&
      'This is a demonstration on invented data. It is no evidence about any real account or card.',
    audit.status === 'incomplete' && 'The audit is incomplete, so there may be more matches than it shows.',
    describeExtent(audit) || false,
    '“Not found” means that the sources which answered held no match at the time. No source knows every exposure.',
    range !== '' &&
      `Addresses were looked up only in exposures ${range}. Those outside that range are not shown.`,
    'The audit covers the input as it was on one day. It cannot show that the input was whole or current.',
    has(report, 'password') &&
      'An exposed password was seen in an exposure of some account, which need not be this one. A vault shows what was stored, not what a system enforces.',
    hasSites(audit) &&
      !hasCopy(breachList(audit.siteLists)) &&
      'The audit had no list of breached sites, so it does not show which passwords are older than a breach of their site.',
    has(report, 'email') &&
      'An exposed address appears in leaked data. That does not show that its mailbox was entered.',
    has(report, 'card') &&
      'A matching card does not show that this organisation was the source of the leak, or that the card has been misused.',
    report.view.coincidences || false,
    report.controls.length > 0 &&
      'Control results are evidence for an assessor, not an opinion on compliance. The official texts prevail.',
  ]);
}
