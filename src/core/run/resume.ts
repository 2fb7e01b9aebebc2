import type { AuditSummary } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import { KIND_FACTS } from '../../shared/kinds.ts';
import { liveReadOf } from '../../shared/origin.ts';
import type { Access, InputFiles, RunOptions } from '../engine-inputs.ts';
import type { SourceFile } from '../import/source-file.ts';
import { appVersion } from '../resources.ts';
import { deriveKeys, type Keys } from '../secrets/keys.ts';
import type { StoreWithSources } from '../sources/source.ts';
import { deleteAuditContents, findAudit, saveAudit, type StoredAudit } from '../store/audits.ts';
import { inTransaction, type Store } from '../store/database.ts';
import { listAuditExposures } from '../store/exposures.ts';
import { answeredByOf, verdictOf } from '../store/item-rows.ts';
import { partlyAnswered, pendingFlags } from '../store/pending.ts';
import { lockAudit } from './audit-lock.ts';
import { runAudit, type Work } from './run.ts';
import type { Run } from './ask-sources.ts';
import { chooseSources } from './choose-sources.ts';
import { draftOf } from './draft.ts';
import { startScoring } from '../kinds/index.ts';
import { gatherLookups, type LookupGatherer, type Lookups } from '../kinds/lookups.ts';
import { passesFileCheck } from './file-check.ts';
import { planWithoutSaving, type ParsedInput, type PlannedItem } from '../kinds/parsed-input.ts';
import { identify, openFiles, parseInput, type IdentifiedFile } from './open-input.ts';
import { readSeals, requireSameKey } from './seals.ts';
import { createMeter } from '../progress.ts';
import { recoverIfAbandoned } from './finish.ts';
import { importItems } from './import-items.ts';
import { inputAgain } from '../series/origin.ts';
import { finishWith, summaryOf } from '../series/summary.ts';

export async function resumeAudit(
  store: StoreWithSources,
  givenId: string,
  given: InputFiles | null,
  access: Access,
  options: RunOptions = {},
): Promise<AuditSummary> {
  const { id } = findAudit(store.db, givenId);
  using _lock = await lockAudit(store, id);
  const audit = findAudit(store.db, id);
  recoverIfAbandoned(store, audit);
  const keys = deriveKeys(access.dataKey);
  const readsLive = liveReadOf(audit) && finishWith(audit) === 'file';
  const input = given?.files.length
    ? given
    : readsLive && inputAgain(audit, { password: given?.password, cached: options.offline });

  let prepare: (run: Run) => Promise<Work | null> | Work;
  if (audit.state === 'complete' && !(input && audit.lastingKey && audit.totals.unscored > 0)) {
    if (input && audit.keyId === keys.id) sameFiles(audit, await identify(await openFiles(input)), keys);
    if (listAuditExposures(store.db, audit.number).length === 0) return summaryOf(audit);
    prepare = () => ({ lookups: gatherLookups().lookups() });
  } else if (input) {
    const opened = await openFiles(input, options.signal);
    const files = await identify(opened);
    // What was saved is evidence of that day, so a vault that has changed since gets an audit of its own.
    if (opened[0]?.live && compareFiles(audit, files, keys) === 'no')
      return (await draftOf(store, { ...input, kind: audit.kind }, opened, access, audit)).run({
        ...options,
        offline: options.offline ?? false,
      });
    prepare = await fromFiles(store, audit, input, opened, files, keys);
  } else prepare = fromSeals(store, audit, keys);

  const { kind, sample, sourceOptions: earlier } = audit;
  const subject = {
    kinds: KIND_FACTS[kind].items,
    sample,
    earlier,
    asked: audit.sources.map((use) => use.id),
  };
  await using sources = await chooseSources(store, subject, access, options);
  const run = { store, audit, keys, sources, meter: createMeter(options.onProgress) };
  await runAudit(run, () => prepare(run));
  return summaryOf(audit);
}

function fromSeals(store: Store, audit: StoredAudit, keys: Keys): () => Work {
  if (finishWith(audit) === 'file') {
    throw new UserError(
      'file-needed',
      'Finishing this audit needs the file that it was made from.',
      `Choose the same file again, or run "exposure-audit resume ${audit.id} FILE".`,
    );
  }
  if (audit.sealedPending > 0) requireSameKey(audit, keys);
  const gathered = gatherLookups();
  for (const [item, lookup] of readSeals(store.db, audit, keys, 'pending')) gathered.add(lookup, item);
  return () => ({ lookups: withSavedAnswers(store, audit, gathered), carriedOf: gathered.carriedOf });
}

/** The look-ups, each with what its sources said in earlier runs. */
function withSavedAnswers({ db }: Store, audit: StoredAudit, gathered: LookupGatherer): Lookups {
  const saved = partlyAnswered(db, audit.number);
  const lookups = gathered.lookups();
  for (const lookup of Object.values(lookups).flat()) {
    const row = saved.get(lookup.items[0] ?? 0);
    if (!row) continue;
    lookup.answeredBy = answeredByOf(row);
    if (row.source && verdictOf(row.verdict) === 'dictionary')
      lookup.match = { verdict: 'dictionary', source: row.source };
  }
  return lookups;
}

async function fromFiles(
  store: Store,
  audit: StoredAudit,
  input: InputFiles,
  opened: SourceFile[],
  files: IdentifiedFile[],
  keys: Keys,
): Promise<(run: Run) => Promise<Work | null>> {
  const isCertain = sameFiles(audit, files, keys);
  const reopened = {
    ...input,
    kind: audit.kind,
    columns: audit.columns ?? undefined,
    encoding: audit.encoding,
  };
  const parsed = await parseInput(reopened, opened, new Date(audit.startedAt));

  return async (run) => {
    // Another release may number the file's items otherwise, and an answer must never land on the wrong one.
    const canContinue = isCertain && audit.imported && audit.appVersion === appVersion();
    const work = canContinue ? await stillPending(run, parsed) : undefined;
    if (work) return work;
    startOver(run, files);
    return importItems(run, parsed, files);
  };
}

function compareFiles(audit: StoredAudit, files: IdentifiedFile[], keys: Keys): 'no' | 'probably' | 'yes' {
  if (audit.lastingKey) requireSameKey(audit, keys);
  const hasSameKey = audit.keyId === keys.id;
  const matches =
    files.length === audit.files.length &&
    files.every(({ bytes, digest }, index) => {
      const known = audit.files[index];
      return known?.bytes === bytes && (!hasSameKey || known.fingerprint === keys.fileFingerprint(digest));
    });
  if (!matches) return 'no';
  return hasSameKey ? 'yes' : audit.fileCheck ? passesFileCheck(files, audit.fileCheck) : 'probably';
}

/** Refuses other files, and tells whether these are the same beyond doubt. */
function sameFiles(audit: StoredAudit, files: IdentifiedFile[], keys: Keys): boolean {
  const check = compareFiles(audit, files, keys);
  if (check !== 'no') return check === 'yes';
  throw new UserError(
    'different-file',
    'That is not the file that this audit was made from, or it has changed since.',
    audit.files.length > 1
      ? `Give the same ${audit.files.length} files in the same order, or start a new audit.`
      : 'Give the very same file, or start a new audit of this one.',
  );
}

/** Undefined when the file no longer gives the items that were saved. */
async function stillPending({ store, audit, meter }: Run, parsed: ParsedInput): Promise<Work | undefined> {
  const isPending = pendingFlags(store.db, audit.number);
  const gathered = gatherLookups();
  let toScore: PlannedItem[] = [];
  let count = 0;
  meter.start('reading', isPending.length - 1);
  for await (const { items } of parsed.batches(planWithoutSaving(audit.skip))) {
    for (const { number, lookup } of items)
      if (lookup) gathered.add(lookup, isPending[number] ? number : undefined);
    if (audit.totals.unscored > 0) toScore = toScore.concat(items);
    count += items.length;
    meter.advance(items.length);
  }
  if (count !== isPending.length - 1) return undefined;
  return {
    lookups: withSavedAnswers(store, audit, gathered),
    carriedOf: gathered.carriedOf,
    alongside: startScoring(toScore).saveRemaining,
  };
}

function startOver({ store, audit, keys }: Run, files: IdentifiedFile[]): void {
  Object.assign(audit, {
    imported: false,
    keyId: keys.id,
    lastingKey: keys.lasting,
    appVersion: appVersion(),
  });
  for (const [index, file] of audit.files.entries())
    file.fingerprint = keys.fileFingerprint((files[index] as IdentifiedFile).digest);
  inTransaction(store.db, () => {
    deleteAuditContents(store.db, audit.number);
    saveAudit(store.db, audit);
  });
}
