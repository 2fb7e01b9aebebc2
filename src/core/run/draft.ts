import type { Choices } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import { canHold, hasSites, KIND_FACTS, takes } from '../../shared/kinds.ts';
import { MEMORY_KEY_COST } from '../../shared/settings.ts';
import type { Access, AuditInput, Draft, RunOptions } from '../engine-inputs.ts';
import type { SourceFile } from '../import/source-file.ts';
import type { ParsedInput } from '../kinds/parsed-input.ts';
import { deriveKeys } from '../secrets/keys.ts';
import type { StoreWithSources } from '../sources/source.ts';
import { findAudit, type StoredAudit } from '../store/audits.ts';
import { stableKey } from '../store/marks.ts';
import { listForecast } from './check-sites.ts';
import { chooseSources } from './choose-sources.ts';
import { checkedRange } from './date-range.ts';
import { identify, openFiles, parseInput, type IdentifiedFile } from './open-input.ts';
import { planSeries, seriesName } from '../series/membership.ts';
import { auditName } from '../series/names.ts';
import { hasSent, inputAgain, originToStore, requireSameAccount, requireSameFile } from '../series/origin.ts';
import { previewer } from './preview.ts';
import { createMeter } from '../progress.ts';
import { startAudit } from './start-audit.ts';
import { summaryOf } from '../series/summary.ts';

export async function openDraft(
  store: StoreWithSources,
  given: AuditInput,
  access: Access,
  signal?: AbortSignal,
): Promise<Draft> {
  const earlier = given.repeats === undefined ? undefined : findAudit(store.db, given.repeats);
  const input = earlier ? inputAgain(earlier, given) : given;
  return draftOf(store, input, await openFiles(input, signal), access, earlier);
}

/** With `earlier`, the draft repeats that audit: it joins its series, and asks no less than it did. */
export async function draftOf(
  store: StoreWithSources,
  input: AuditInput,
  opened: SourceFile[],
  access: Access,
  earlier?: StoredAudit,
): Promise<Draft> {
  const parsed = await parseInput(input, opened, store.now());
  // The files are hashed now, because the user may delete the export as soon as the preview shows.
  const files = await identify(opened);
  return draftOfRead(store, { input, opened, parsed, files, earlier }, access);
}

interface ReadInput {
  input: AuditInput;
  opened: SourceFile[];
  parsed: ParsedInput;
  files: IdentifiedFile[];
  earlier?: StoredAudit;
}

function draftOfRead(store: StoreWithSources, read: ReadInput, access: Access): Draft {
  const { input, opened, parsed, files, earlier } = read;
  const keys = deriveKeys(access.dataKey);
  const canKeep = keys.lasting && takes(input.kind, 'keep');
  const subject = {
    kinds: KIND_FACTS[input.kind].items,
    sample: input.sample,
    asked: earlier?.sources.map(({ id }) => id),
    earlier: earlier?.sourceOptions,
  };
  const preview = previewer(parsed, keys);
  const fingerprinted = files.map(({ name, bytes, digest }, index) => ({
    name,
    bytes,
    fingerprint: keys.fileFingerprint(digest),
    piped: opened[index]?.piped,
    live: opened[index]?.live?.read,
  }));
  const described = (): Pick<StoredAudit, 'kind' | 'identity' | 'isIdentityShared' | 'files'> => ({
    kind: input.kind,
    identity: parsed.identity ? stableKey('export', parsed.identity) : null,
    isIdentityShared: parsed.isIdentityShared,
    files: parsed
      .files()
      .map((file, index) => ({ ...file, ...(fingerprinted[index] as (typeof fingerprinted)[0]) })),
  });
  if (earlier) requireSameFile(earlier, described());
  const defaults: Choices = earlier
    ? {
        series: earlier.series,
        skip: earlier.skip,
        range: earlier.range,
        keep: earlier.kept && canKeep,
        maxRequests: earlier.maxRequests,
        // There is no preview, so a vault that the user has sent nothing of sends nothing now.
        offline: earlier.offline && !hasSent(earlier),
      }
    : {};
  const withDefaults = (choices: Choices & RunOptions): Choices & RunOptions => ({
    ...defaults,
    ...Object.fromEntries(Object.entries(choices).filter(([, value]) => value !== undefined)),
  });

  function checked(choices: Choices & RunOptions): Required<Pick<Choices, 'name' | 'skip' | 'range'>> {
    const skip = [...new Set(choices.skip)].sort();
    if (skip.some((part) => part === input.kind)) {
      throw new UserError(
        'nothing-to-check',
        'That would leave out everything in the file.',
        'Leave out less.',
      );
    }
    if (!choices.startSeries) requireSameAccount(store.db, seriesName(choices.series), described());
    const range = canHold(input.kind, 'email') ? checkedRange(choices.range, store.now()) : {};
    return { name: auditName(choices.name, files), skip, range };
  }

  return {
    withAccess: (other) => draftOfRead(store, read, other),

    async preview(own) {
      const choices = withDefaults(own);
      const { name, skip } = checked(choices);
      await using sources = await chooseSources(store, subject, access, choices);
      const { sample, ...planned } = await preview(skip, sources);
      const evidence = { ...described(), demo: input.sample ?? false, sample: () => sample };
      const memoryKey = keys.lasting ? [] : [{ code: 'memory-key', text: MEMORY_KEY_COST }];
      return {
        ...planned,
        name,
        ...planSeries(store.db, evidence, choices),
        canKeep,
        files: parsed.files().map(({ formatName, entries, plaintext }, index) => ({
          name: files[index]?.name ?? '',
          formatName,
          entries,
          plaintext,
        })),
        notices: [
          ...planned.notices,
          ...memoryKey,
          ...(hasSites({ kind: input.kind, sample: input.sample ?? false })
            ? listForecast(store, choices)
            : []),
        ],
      };
    },

    async run(own) {
      const choices = withDefaults(own);
      if (choices.keep && !canKeep) throw cannotKeep(keys.lasting);
      const series = seriesName(choices.series);
      const facts = {
        ...checked(choices),
        ...described(),
        origin: originToStore(input, described()),
        series,
        awaitsSeries: !series && !choices.startSeries,
        whole: choices.whole,
        offline: choices.offline,
        readAt: store.now().toISOString(),
        sample: input.sample ?? false,
        kept: choices.keep ?? false,
        columns: input.columns ?? null,
        encoding: input.encoding,
        recheckOf: null,
      };
      await using sources = await chooseSources(store, subject, access, choices);
      const meter = createMeter(choices.onProgress);
      return summaryOf(await startAudit({ store, keys, sources, meter }, facts, parsed, files));
    },
  };
}

function cannotKeep(hasLastingKey: boolean): UserError {
  return hasLastingKey
    ? new UserError(
        'cannot-keep',
        'Card numbers are never kept.',
        'Audit the file again when you want a fresh check.',
      )
    : new UserError(
        'cannot-keep',
        'Nothing can be kept for re-checks, because the data key is held in memory only.',
        'Unlock or start a keychain, or set EXPOSURE_AUDIT_DATA_KEY. Or run the audit without keeping it.',
      );
}
