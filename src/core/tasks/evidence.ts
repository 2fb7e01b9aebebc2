// What an audit's rows show, in the terms of the rules.
import { dayOf } from '../../shared/days.ts';
import type { Exposure } from '../../shared/exposures.ts';
import { FINDING_TYPES, FINDINGS, findingsFromBits, type Finding } from '../../shared/findings.ts';
import { KIND_FACTS } from '../../shared/kinds.ts';
import type { ReasonCode } from '../../shared/tasks.ts';
import { isMatch } from '../../shared/verdicts.ts';
import { exposureFacts } from '../kinds/exposure-facts.ts';
import type { FileRow } from '../kinds/file-rows.ts';
import { KINDS } from '../kinds/index.ts';
import type { KnownExposure, Reason } from '../kinds/ranking.ts';
import { exposureReasonFinder } from '../kinds/vault/exposure-reasons.ts';
import { memoize } from '../memoize.ts';
import { targetsOf } from '../series/mark-targets.ts';
import { entryTargets } from '../series/marks.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { ComparedItem } from '../store/compared-items.ts';
import type { Db } from '../store/database.ts';
import { cachedExposure, readAuditExposures } from '../store/exposures.ts';
import { exposureIdsOf, labelOf, verdictOf } from '../store/item-rows.ts';
import type { SeenChange } from '../store/password-ages.ts';
import { identityOf } from './file-rows.ts';
import { ageOf, earlierFiles } from './password-age.ts';
import type { AuditContext, SeenRow, SeenSecret } from './rules.ts';
import type { Task } from './task.ts';

/** These findings compare a row with the others, so only a whole file can show that they are over. */
const ACROSS_ROWS: Finding[] = ['reused', 'similar', 'duplicate'];
/** An export need not hold an entry's history, so only a new password ends this. */
const FROM_HISTORY: Finding = 'near-exposed';

export function contextOf(audit: StoredAudit): AuditContext {
  return {
    number: audit.number,
    file: audit.firstAudit,
    day: dayOf(audit.startedAt),
    at: audit.startedAt,
    operator: audit.operator,
    keyId: audit.keyId,
    hasLastingKey: audit.lastingKey || audit.sample,
    isWhole: audit.extent === 'whole',
  };
}

/** Gives an exposure's harm and its age on that day, by the audit's own record or else the cached one. */
export function exposureDescriber(
  db: Db,
  audit: Pick<StoredAudit, 'number' | 'demo' | 'startedAt'>,
): (id: string) => KnownExposure {
  const records = new Map(readAuditExposures(db, audit.number).map(({ id, record }) => [id, record]));
  return memoize((id: string) => ({
    id,
    ...exposureFacts(records.get(id) ?? cachedExposure(db, audit.demo, id)?.record, audit.startedAt),
  }));
}

/** The item as the rules tell one secret from another, with nothing against it. */
export function bareSecret(item: ComparedItem): SeenSecret {
  const { kind, key, fingerprint, brand } = item;
  // The mistake in a number that fails its check digit may be in its last four.
  const last4 = item.reason === 'invalid-number' ? '' : item.last4;
  return {
    part: key?.split('/')[1] ?? '',
    kind,
    verdict: verdictOf(item.verdict),
    fingerprint: kind === 'password' || item.full_number ? fingerprint : '',
    isGuess: item.guess !== null,
    card: kind === 'card' ? { brand: brand ?? '', last4: last4 ?? '' } : undefined,
    reasons: [],
    tested: [],
  };
}

/** Gives a row of any file, with these secrets or else its bare ones. */
export function rowDescriber(db: Db): (row: FileRow, secrets?: SeenSecret[]) => SeenRow {
  const targetsIn = memoize((file: number) => targetsOf(db, file));
  return (row, secrets = row.items.map(bareSecret)) => {
    const { entry, file, subject } = row;
    return {
      subject,
      title: labelOf({ label: row.label, row: entry?.row ?? row.items[0]?.row ?? 0 }),
      identity: identityOf(row),
      login: entry && {
        hasOneTimeCode: entry.hasOneTimeCode,
        minor: entry.minor ?? undefined,
        targets: entryTargets(targetsIn(file), entry),
      },
      secrets,
    };
  };
}

export interface Surroundings {
  /** Every row of a vault. */
  rows: FileRow[];
  /** When each password was seen to change, by item number. */
  changes: Map<number, SeenChange>;
  /** By fingerprint: the exposures of each secret that was known to be exposed. */
  exposed: Map<string, string[]>;
  /** By row: the listed breaches of an entry's sites. */
  breaches: Map<number, Exposure[]>;
}

/** Gives what counts against each secret of a row. Its task, if it has one, tells what its password has outlived. */
export function evidenceReader(
  db: Db,
  audit: StoredAudit,
  { rows, changes, exposed, breaches }: Surroundings,
): (row: FileRow, task: Task | undefined) => SeenSecret[] {
  const describe = exposureDescriber(db, audit);
  const exposures = readAuditExposures(db, audit.number);
  const reasonsFromExposures =
    exposures.length + breaches.size > 0 && rows[0]?.isEntry && exposureReasonFinder(exposures, describe);
  const wasHeld = earlierFiles(db, audit);
  const sharers = new Map<number | null, Set<number>>();
  for (const { items, number } of rows)
    for (const { reuse_group: group } of items)
      if (group) sharers.set(group, (sharers.get(group) ?? new Set<number>()).add(number));
  const testable = FINDINGS.filter(
    (finding) => finding !== FROM_HISTORY && (audit.extent === 'whole' || !ACROSS_ROWS.includes(finding)),
  );
  const testedFor = Map.groupBy(testable, (finding): string => FINDING_TYPES[finding].kind);

  function testedBy(item: ComparedItem, { verdict, fingerprint }: SeenSecret): ReasonCode[] {
    const isRead = item.fingerprint !== '' && (item.guess === null || item.guess === 'guessed-encoding');
    const tested: ReasonCode[] = (isRead && testedFor.get(item.kind)) || [];
    if (item.kind === 'card')
      return fingerprint && verdict === 'not-found' ? [...tested, 'possible'] : tested;
    return item.strength === null ? tested.filter((code) => code !== 'weak') : tested;
  }

  function ownReasons(item: ComparedItem, { verdict, fingerprint }: SeenSecret): Reason[] {
    const reasons = findingsFromBits(item.findings).map((code): Reason => {
      if (code === 'reused') return { code, sharedBy: sharers.get(item.reuse_group)?.size };
      return code === 'weak' && item.weakness ? { code, weakness: item.weakness } : { code };
    });
    if (isMatch(verdict))
      reasons.unshift({ code: verdict as ReasonCode, exposures: exposureIdsOf(item).map(describe) });
    const known = verdict === 'exposed' ? undefined : exposed.get(fingerprint);
    if (known) reasons.unshift({ code: 'exposed', exposures: known.map(describe) });
    return reasons;
  }

  return ({ items, entry, addresses }, task) =>
    items.map((item) => {
      const secret = bareSecret(item);
      secret.reasons = ownReasons(item, secret);
      secret.tested = testedBy(item, secret);
      if (!reasonsFromExposures || !entry || item.kind !== 'password' || secret.verdict === 'skipped')
        return secret;
      if (exposures.length === 0 && !breaches.has(entry.row)) return secret;
      secret.related = addresses.flatMap(exposureIdsOf);
      const login = {
        site: entry.site,
        addressExposureIds: secret.related,
        isMatched: secret.reasons.some(({ code }) => code === 'exposed' || code === 'dictionary'),
        breaches: breaches.get(entry.row) ?? [],
        age: ageOf(entry, changes.get(item.number), audit),
        wasHeldBefore: (day: string) => wasHeld(entry.site, item.fingerprint, day),
        outlived: task ? outlivedBy(task, secret.fingerprint, audit.keyId) : [],
      };
      if (item.fingerprint) secret.reasons.push(...reasonsFromExposures(login));
      return secret;
    });
}

/** The exposures that counted against the task's other passwords, and so were there before this one was set. */
function outlivedBy({ secrets, former = [] }: Task, fingerprint: string, keyId: string): string[] {
  const passwords = [
    ...former,
    ...secrets.map(({ fingerprints, reasons }) => ({ fingerprint: fingerprints[keyId], reasons })),
  ];
  const idsOf = (some: typeof passwords): string[] =>
    some
      .flatMap(({ reasons }) => reasons)
      .flatMap(({ code, exposures = [] }) =>
        code === 'address-exposed' ? [] : exposures.map(({ id }) => id),
      );
  const own = idsOf(passwords.filter((one) => one.fingerprint === fingerprint));
  return idsOf(passwords.filter((one) => one.fingerprint && one.fingerprint !== fingerprint)).filter(
    (id) => !own.includes(id),
  );
}

/** The file itself, for a kind whose file can be a task. */
export function fileAsRow({ kind, totals, files, extent }: StoredAudit): SeenRow | undefined {
  const { fileTask } = KINDS[kind];
  const { items } = KIND_FACTS[kind];
  if (!fileTask) return undefined;
  const { title, findings } = fileTask;
  const reasons = findings.filter((finding) => totals.findings[finding] > 0).map((code) => ({ code }));
  const tested = extent === 'whole' && files.every(({ searched }) => searched) ? findings : [];
  return {
    subject: 'file',
    title,
    identity: { kind: 'entry', fingerprint: '', label: '' },
    secrets: [{ part: '', kind: items[0], verdict: 'not-found', fingerprint: '', reasons, tested }],
  };
}
