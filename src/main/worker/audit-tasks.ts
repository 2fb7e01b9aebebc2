import { isDeepStrictEqual } from 'node:util';
import type { Access, AuditInput, Draft, Engine, InputFiles, RunOptions } from '../../core/engine-api.ts';
import { recognisingTools } from '../../core/index.ts';
import type { AuditSummary, Choices, Preview, Recognised } from '../../shared/audits.ts';
import type { Recheck } from '../../shared/overview.ts';

/** A process does these for one audit, and is then ended with all the plaintext that it has seen. */
export interface AuditTasks extends Pick<Engine, 'matchList'> {
  recognise(input: InputFiles): Promise<Recognised>;
  /** Takes note of the input, which the first preview opens. */
  holdInput(input: AuditInput): void;
  preview(choices: Choices & Pick<RunOptions, 'pwned'>, access: Access): Promise<Preview>;
  run(choices: Choices, access: Access): Promise<AuditSummary>;
  resume(
    id: string,
    input: InputFiles | null,
    access: Access,
    options: Pick<RunOptions, 'maxRequests' | 'pwned'>,
  ): Promise<AuditSummary>;
  recheck(id: string, access: Access, maxRequests?: number): Promise<AuditSummary>;
  /** Its news is given again by the next round, unless `markRechecksTold` follows. */
  recheckAll(access: Access, only?: 'due'): Promise<Recheck[]>;
  markRechecksTold(): Promise<void>;
}

export function auditTasks(engine: () => Engine, run: RunOptions): AuditTasks {
  let input: AuditInput | undefined;
  let opened: { access: Access; draft: Promise<Draft> } | undefined;
  let round: Promise<Recheck[]> | undefined;
  /** What telling the input's kind decrypted, until the input is opened. */
  const decrypted = new Map<string, Buffer>();
  const told = Promise.withResolvers<void>();

  /** The user may have signed in or out since, and what runs is what the settings say. */
  function draftFor(access: Access): Promise<Draft> {
    if (!input) throw new Error('No input is held.');
    opened ??= {
      access,
      draft: engine()
        .open({ ...input, decrypted }, access, run.signal)
        .finally(() => decrypted.clear()),
    };
    if (!isDeepStrictEqual(opened.access, access))
      opened = { access, draft: opened.draft.then((draft) => draft.withAccess(access)) };
    return opened.draft;
  }

  return {
    recognise: async (files) => (await recognisingTools()).recognise({ ...files, decrypted }),
    holdInput(given) {
      input = given;
    },
    preview: async (choices, access) => (await draftFor(access)).preview(choices),
    run: async (choices, access) => (await draftFor(access)).run({ ...choices, ...run }),
    resume: (id, files, access, options) => engine().resume(id, files, access, { ...run, ...options }),
    recheck: (id, access, maxRequests) => engine().recheck(id, access, { ...run, maxRequests }),
    matchList: (...args) => engine().matchList(...args),
    recheckAll(access, only) {
      const result = Promise.withResolvers<Recheck[]>();
      round = engine().recheckAll(access, {
        ...run,
        only,
        tell(rechecks) {
          result.resolve(rechecks);
          return told.promise;
        },
      });
      return Promise.race([result.promise, round]);
    },
    async markRechecksTold() {
      told.resolve();
      await round;
    },
  };
}
