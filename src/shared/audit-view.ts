// What the window, the terminal and the reports all say of an audit.
import { ITEM_KIND_WORDS, kindTotal, verdictTotal, type AuditSummary, type Totals } from './audits.ts';
import { explainRange } from './exposures.ts';
import { counted, formatChance, formatCount, listed } from './format.ts';
import { ITEM_KINDS, type Verdict } from './verdicts.ts';

export interface AuditView {
  /** The worst that was found, and what qualifies it. */
  headline: { title: string; text: string; tone: Verdict | 'accent' };
  /** That the input holds authentication data, which is as grave as a match. Empty if it holds none. */
  alert: string;
  /** How far to trust the possible matches. Empty if there are none. */
  coincidences: string;
}

const SENTENCES = [
  ['exposed', 'is exposed', 'are exposed'],
  ['dictionary', 'is in cracking lists', 'are in cracking lists'],
  ['possible', 'is a possible match', 'are possible matches'],
  ['not-checked', 'was not checked, and may be exposed', 'were not checked, and may be exposed'],
] as const;

/** `totals` are those of the part of the audit that is shown. */
export function auditView(audit: AuditSummary, totals: Totals = audit.totals): AuditView {
  const sensitive = totals.findings['sensitive-data'];
  const notes = {
    alert:
      sensitive > 0
        ? `${counted(sensitive, 'row holds', 'rows hold')} a security code, a PIN or track data.`
        : '',
    coincidences: describeCoincidences(verdictTotal(totals, 'possible'), audit.coincidences),
  };
  return { ...notes, headline: headline(audit, totals, notes) };
}

function describeCoincidences(possible: number, expected: number | undefined): string {
  if (possible === 0) return '';
  if (expected === undefined)
    return 'Any possible match may be a coincidence. Audit the file again to estimate how many are.';
  if (expected < 0.5) {
    const chance = formatChance(1 - Math.exp(-expected));
    return `Coincidences are unlikely: the chance that a file like this has even one is ${chance}.`;
  }
  const likely = Math.round(expected);
  if (likely >= possible)
    return `Chance alone would give about ${counted(likely, 'possible match', 'possible matches')}, so every one may be a coincidence.`;
  return `About ${formatCount(likely)} of the ${formatCount(possible)} possible matches ${likely === 1 ? 'is likely to be a coincidence' : 'are likely to be coincidences'}.`;
}

function headline(
  audit: AuditSummary,
  totals: Totals,
  { alert, coincidences }: Omit<AuditView, 'headline'>,
): AuditView['headline'] {
  const total = (verdict: Verdict): number => verdictTotal(totals, verdict);
  const said = SENTENCES.filter(([verdict]) => total(verdict) > 0).map(([verdict, one, many]) => {
    const kinds = ITEM_KINDS.filter((kind) => totals.items[kind][verdict] > 0).map((kind) =>
      counted(totals.items[kind][verdict], ITEM_KIND_WORDS[kind].one, ITEM_KIND_WORDS[kind].many),
    );
    return { title: `${listed(kinds)} ${total(verdict) === 1 ? one : many}.`, tone: verdict };
  });
  const isMatched = said.some(({ tone }) => tone !== 'not-checked');
  if (alert) said.splice(total('exposed') > 0 ? 1 : 0, 0, { title: alert, tone: 'exposed' });

  const findings = Object.values(totals.findings).reduce((sum, count) => sum + count, 0);
  const incomplete = audit.status === 'incomplete';
  const [worst, ...others] = said;
  const text = [
    ...others.map(({ title }) => title),
    coincidences,
    worst && !isMatched && 'No match was found, but this is not an all-clear.',
    findings > 0 &&
      `There ${findings === 1 ? 'is' : 'are'} ${counted(findings, 'finding')} beside the verdicts.`,
    incomplete && 'The audit is incomplete.',
    kindTotal(totals, 'email') > 0 && explainRange(audit.range),
    total('not-found') > 0 &&
      '“Not found” means no match in the sources that answered, which do not know every exposure.',
  ]
    .filter(Boolean)
    .join(' ');
  if (worst) return { ...worst, text };
  if (total('not-found') === 0) return { title: 'Nothing was checked.', text, tone: 'not-checked' };
  if (incomplete) return { title: 'No match was found so far.', text, tone: 'not-checked' };
  return { title: 'No match was found.', text, tone: findings > 0 ? 'accent' : 'not-found' };
}
