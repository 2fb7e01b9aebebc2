// What the window, the terminal and the reports all say of an audit. They count nothing themselves.
import { countedEntries, countedItems, kindTotal, verdictTotal, type AuditSummary } from './audits.ts';
import { matchTotal, sum, zeroes, type Totals } from './totals.ts';
import { describeRange, explainRange } from './exposures.ts';
import { FINDING_TYPES, FINDINGS, type Finding } from './findings.ts';
import { counted, formatCount, listed, sentences } from './format.ts';
import { isSkipReason } from './reasons.ts';
import {
  ITEM_KINDS,
  VERDICT_WORDS,
  VERDICTS,
  countedVerdict,
  type ItemKind,
  type Verdict,
} from './verdicts.ts';

export interface AuditView {
  items: number;
  matches: number;
  /** Over all kinds. */
  verdicts: Record<Verdict, number>;
  /** Over all verdicts. */
  byKind: Record<ItemKind, number>;
  /** The kinds that the audit has items of. */
  kinds: ItemKind[];
  /** The findings that some item has. */
  findings: { finding: Finding; kind: ItemKind; name: string; reason: string; count: number }[];
  /** Why items were not checked. */
  unchecked: Totals['reasons'];
  /** The worst that was found, and what qualifies it. */
  headline: { title: string; text: string; tone: Verdict | 'accent' };
  /** Says that the input holds authentication data, which is as grave as a match. Empty if it holds none. */
  alert: string;
  /** How far to trust the possible matches. Empty if there are none. */
  coincidences: string;
}

/** How many different passwords, addresses or cards are exposed, and on how many rows they stand. */
export interface ExposedSpread {
  kind: ItemKind;
  secrets: number;
  rows: number;
}

const SENTENCES = [
  ['exposed', 'is exposed', 'are exposed'],
  ['dictionary', 'is in cracking lists', 'are in cracking lists'],
  ['possible', 'is a possible match', 'are possible matches'],
  ['not-checked', 'was not checked, and may be exposed', 'were not checked, and may be exposed'],
] as const;

/** `totals` are those of the part of the audit that is shown. With `spread`, the headline counts each secret once. */
export function auditView(
  audit: AuditSummary,
  totals: Totals = audit.totals,
  spread: ExposedSpread[] = [],
): AuditView {
  const sensitive = totals.findings['sensitive-data'];
  const verdicts = zeroes(VERDICTS);
  const byKind = zeroes(ITEM_KINDS);
  for (const verdict of VERDICTS) verdicts[verdict] = verdictTotal(totals, verdict);
  for (const kind of ITEM_KINDS) byKind[kind] = kindTotal(totals, kind);
  const view = {
    items: sum(Object.values(verdicts)),
    matches: matchTotal(verdicts),
    verdicts,
    byKind,
    kinds: ITEM_KINDS.filter((kind) => byKind[kind] > 0),
    findings: FINDINGS.filter((finding) => totals.findings[finding] > 0).map((finding) => {
      const { kind, name, reason } = FINDING_TYPES[finding];
      return { finding, kind, name, reason, count: totals.findings[finding] };
    }),
    unchecked: totals.reasons.filter(({ reason }) => !isSkipReason(reason)),
    alert:
      sensitive > 0
        ? `${counted(sensitive, 'row holds', 'rows hold')} a security code, a PIN or track data.`
        : '',
    coincidences: describeCoincidences(verdicts.possible, audit.coincidences),
  };
  return { ...view, headline: headline(audit, totals, view, spread) };
}

/** Such as "2 exposed, in 5 entries". As in the headline, a password or card on several rows counts once. */
export function describeVerdictCount(
  audit: AuditSummary,
  kind: ItemKind,
  verdict: Verdict,
  spread: ExposedSpread[],
): string {
  const count = audit.totals.items[kind][verdict];
  const { secrets = count, rows = count } =
    spread.find((one) => verdict === 'exposed' && one.kind === kind) ?? {};
  return (
    countedVerdict(secrets, verdict) + (secrets < count ? `, in ${countedEntries(rows, audit.kind)}` : '')
  );
}

/** Only the look-up of an address takes a date range. */
export function rangeFor(audit: AuditSummary, kind: ItemKind): string {
  return kind === 'email' ? describeRange(audit.range) : '';
}

export function verdictName(audit: AuditSummary, kind: ItemKind, verdict: Verdict): string {
  const range = verdict === 'not-found' ? rangeFor(audit, kind) : '';
  return `${VERDICT_WORDS[verdict].name}${range && ` ${range}`}`;
}

function describeCoincidences(possible: number, expected: number | undefined): string {
  if (possible === 0) return '';
  if (expected === undefined)
    return 'Any possible match may be a coincidence. Audit the file again to estimate how many are.';
  if (expected < 0.5)
    return `Chance alone would give fewer than one possible match in a file like this, and it has ${formatCount(possible)}.`;
  const likely = Math.round(expected);
  if (likely >= possible)
    return `Chance alone would give about ${counted(likely, 'possible match', 'possible matches')}, so every one may be a coincidence.`;
  return `About ${formatCount(likely)} of the ${formatCount(possible)} possible matches ${likely === 1 ? 'is likely to be a coincidence' : 'are likely to be coincidences'}.`;
}

function headline(
  audit: AuditSummary,
  totals: Totals,
  { verdicts, kinds, matches, alert, coincidences }: Omit<AuditView, 'headline'>,
  spread: ExposedSpread[],
): AuditView['headline'] {
  const repeated = spread.filter(({ kind, secrets }) => secrets < totals.items[kind].exposed);
  const countOf = (kind: ItemKind, verdict: Verdict): number =>
    repeated.find((one) => verdict === 'exposed' && one.kind === kind)?.secrets ??
    totals.items[kind][verdict];
  const said = SENTENCES.filter(([verdict]) => verdicts[verdict] > 0).map(([verdict, one, many]) => {
    const found = kinds.filter((kind) => countOf(kind, verdict) > 0);
    const counts = found.map((kind) => countedItems(countOf(kind, verdict), kind));
    const isOne = sum(found.map((kind) => countOf(kind, verdict))) === 1;
    return { title: `${listed(counts)} ${isOne ? one : many}.`, tone: verdict };
  });
  if (alert) said.splice(verdicts.exposed > 0 ? 1 : 0, 0, { title: alert, tone: 'exposed' });
  // That count is of the whole audit, so it is left out of a part's.
  const breached = totals.entries === audit.totals.entries ? audit.breachedLogins : 0;
  if (breached > 0) {
    const sites = breached === 1 ? 'its site' : 'their sites';
    said.push({
      title: `${counted(breached, 'password')} may be older than a breach of ${sites}.`,
      tone: 'possible',
    });
  }

  const findings = sum(Object.values(totals.findings));
  const incomplete = audit.status === 'incomplete';
  const [worst, ...others] = said;
  const text = sentences([
    ...repeated.map(
      ({ kind, secrets, rows }) =>
        `The ${countedItems(secrets, kind)} ${secrets === 1 ? 'is' : 'are'} in ${countedEntries(rows, audit.kind)}.`,
    ),
    repeated.length > 0 && 'The figures below count every copy.',
    ...others.map(({ title }) => title),
    coincidences,
    worst && matches === 0 && 'No match was found, but this is not an all-clear.',
    findings > 0 &&
      `There ${findings === 1 ? 'is' : 'are'} ${counted(findings, 'finding')} beside the verdicts.`,
    incomplete && 'The audit is incomplete.',
    kinds.includes('email') && explainRange(audit.range),
    verdicts['not-found'] > 0 &&
      '“Not found” means no match in the sources that answered, which do not know every exposure.',
  ]);
  if (worst) return { ...worst, text };
  if (verdicts['not-found'] === 0) return { title: 'Nothing was checked.', text, tone: 'not-checked' };
  if (incomplete) return { title: 'No match was found so far.', text, tone: 'not-checked' };
  return { title: 'No match was found.', text, tone: findings > 0 ? 'accent' : 'not-found' };
}
