import type { Engine } from '../../core/engine-api.ts';
import { auditView, type AuditView } from '../../shared/audit-view.ts';
import {
  countedEntries,
  lacksPasswordSource,
  type AuditFile,
  type AuditSummary,
} from '../../shared/audits.ts';
import { confirmedLines } from '../../shared/confirmed.ts';
import { explainRange } from '../../shared/exposures.ts';
import { counted, formatUtc, listed } from '../../shared/format.ts';
import { liveReadOf } from '../../shared/origin.ts';
import { PWNED_SENDS } from '../../shared/outgoing.ts';
import { isSkipReason } from '../../shared/reasons.ts';
import { areInUse } from '../../shared/site-lists.ts';
import { sourceFacts } from '../../shared/source-use.ts';
import { VERDICT_WORDS, type AuditKind } from '../../shared/verdicts.ts';
import { bullets, facts, paragraph, section, step, verbatim } from '../terminal/layout.ts';
import { findingLines, reasonLines, verdictLines } from './counts.ts';
import { progressLines } from './entries.ts';
import { KIND_VIEWS } from './kinds.ts';
import { exposureListLines, reasonsWithRows } from './matches.ts';
import { suggestionLines } from './sites.ts';
import { DEMO_WARNING, statusLines, statusWord, warningLines, auditAgain } from './status.ts';

const TOP = { exposures: 5, suggestions: 5, demo: 3 };

export function describeFile(
  { name, formatName, entries }: Pick<AuditFile, 'name' | 'formatName' | 'entries'>,
  kind: AuditKind,
): string {
  return `${name} (${formatName}, ${countedEntries(entries, kind)})`;
}

/** Ends with the counts and the next step, since the end is what stays on the screen. */
export function* auditLines(engine: Engine, audit: AuditSummary, top?: number): Generator<string> {
  const view = auditView(audit);
  const own = KIND_VIEWS[audit.kind];
  const reasons = reasonsWithRows(engine, audit);
  yield* paragraph(audit.name, { style: 'bold' });
  yield* facts([
    ['Audit', `${audit.id} (${statusWord(audit)})`],
    ['Series', audit.series],
    ['Started', formatUtc(audit.startedAt)],
    ...audit.files.map((file): [string, string] => [
      file.live ? 'Vault' : 'File',
      describeFile(file, audit.kind),
    ]),
    ...sourceFacts(audit),
    ['Dates', explainRange(audit.range)],
  ]);
  yield* confirmed(engine, audit);
  yield* own.findings(engine, audit, top);
  yield* exposureListLines(engine, audit, top ?? TOP.exposures);
  yield* own.domains?.(engine, audit) ?? [];
  yield* section('Other findings', findingLines(view));
  yield* suggestionLines(engine, audit, top ?? TOP.suggestions);
  yield* section('Not checked', reasonLines(reasons.filter(({ reason }) => !isSkipReason(reason))));
  yield* section('Skipped', reasonLines(reasons.filter(({ reason }) => isSkipReason(reason))));
  yield* section('Notes', bullets(audit.notices.map(({ text }) => text)));
  yield* progressLines(engine, audit);
  yield* section('Summary', verdictLines(audit));
  const closing = [
    ...(view.alert ? paragraph(view.alert, { style: ['bold', 'red'] }) : []),
    ...statusLines(audit),
    ...quietResult(engine, audit, view),
  ];
  if (closing.length > 0) yield* ['', ...closing];
  yield* section('Next', nextSteps(audit, own.previous?.(engine, audit) ?? null));
}

function confirmed({ queries }: Engine, { id, kind }: AuditSummary): string[] {
  const lines = confirmedLines(queries.confirmed({ id }), kind).flatMap(({ outcome, title, names }) =>
    paragraph(`${title} ${names}`, { style: ['bold', outcome === 'fixed' ? 'green' : 'red'] }),
  );
  return lines.length > 0 ? ['', ...lines] : [];
}

function quietResult(
  engine: Engine,
  { id, status, needsAction }: AuditSummary,
  { verdicts }: AuditView,
): string[] {
  if (status === 'incomplete' || needsAction) return [];
  if (verdicts['not-found'] === 0) return paragraph('Nothing was looked up, so this shows nothing.');
  const checked = verdicts['not-checked'] > 0 ? ' among the items that were checked' : '';
  const { open } = engine.queries.progress({ id });
  const result =
    open > 0
      ? `This file has no match or finding${checked}, but its series has ${counted(open, 'open task')}.`
      : `Nothing to act on${checked}.`;
  return paragraph(`${result} ${VERDICT_WORDS['not-found'].meaning}`, {
    style: open > 0 ? 'yellow' : undefined,
  });
}

function* nextSteps(audit: AuditSummary, previous: AuditSummary | null): Generator<string> {
  const { id, finishWith, stopReason } = audit;
  const live = liveReadOf(audit);
  if (audit.running) return yield* step('Look again when it has finished:', `show ${id}`);
  if (lacksPasswordSource(audit)) {
    const command = `resume ${id}${finishWith === 'file' && !live ? ' FILE' : ''} --pwned`;
    yield* step(`Check the passwords for free, with no account. ${PWNED_SENDS}`, command);
  }
  if (audit.siteLists && !areInUse(audit.siteLists))
    yield* step('Check for breached sites too. The lists are free, and are fetched whole:', 'sites update');
  if (stopReason?.startsWith('pwned-') && audit.service)
    yield* step('Do without Pwned Passwords:', `resume ${id} --no-pwned`);
  if (stopReason === 'corpus-gap' && audit.service)
    yield* step('Do without the corpus:', `resume ${id} --no-corpus`);
  if (stopReason === 'no-credentials' || stopReason === 'refused')
    yield* step("Set the service's address and credentials:", 'login');
  if (finishWith === 'sealed') yield* step('Finish the look-ups, with no need for the file:', `resume ${id}`);
  if (finishWith === 'file' && live)
    yield* step('Finish the look-ups, which reads the vault again:', `resume ${id}`);
  if (finishWith === 'file' && !live)
    yield* step('Finish the look-ups, which needs the same file again:', `resume ${id} FILE`);
  if (previous) yield* step('See what is new and what was fixed:', `compare ${previous.id} ${id}`);
  yield* KIND_VIEWS[audit.kind].steps?.(audit, previous) ?? [];
  if (previous?.carry && !audit.carry)
    yield* warningIndented(
      `The previous audit carried ${listed(previous.carry)}. To have the same here, audit the file again with --carry.`,
    );
  yield* step('Write a report:', `report ${id} --format pdf --out report.pdf`);
  if (audit.marksToReview > 0) yield* step('Review the marks that reached other series too:', `mark ${id}`);
  if (live && audit.needsAction)
    yield* step('Confirm your fixes, once they are made:', auditAgain({ ...audit, manager: live.manager }));
  if (audit.kept) yield* step('Look it up again any day:', `recheck ${id}`);
  if (audit.exportAdvice === 'delete')
    yield* warningIndented('The export holds your passwords unencrypted and is no longer needed. Delete it.');
  if (audit.exportAdvice === 'keep-for-now')
    yield* warningIndented(
      `The export holds your passwords unencrypted. Delete it once ${audit.demo ? 'a real' : 'this'} audit is complete.`,
    );
}

function warningIndented(text: string): string[] {
  return paragraph(text, { lead: '  ', style: 'yellow' });
}

export function* demoLines(engine: Engine, audits: AuditSummary[], report: string): Generator<string> {
  yield* warningLines(DEMO_WARNING);
  for (const audit of audits) {
    yield* section(`${audit.name}: audit ${audit.id}, DEMO`, verdictLines(audit));
    yield* KIND_VIEWS[audit.kind].findings(engine, audit, TOP.demo);
  }
  yield* section("The vault's report, as a PDF (DEMO)", [verbatim(report, 2)]);
  yield* section('Next', [
    ...step('See the whole of the sample vault:', 'show latest'),
    ...step('Audit an export of your own. Pwned Passwords needs no account:', 'vault FILE --pwned'),
  ]);
}
