import { MAX_CONCURRENCY, type Preview } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import type { AuditKind } from '../../shared/verdicts.ts';
import type { Access, RunOptions } from '../engine-api.ts';
import { normaliseBaseUrl } from '../sources/service/client/base-url.ts';
import type { Service } from '../sources/service/client/service.ts';
import type { Store } from '../store/database.ts';
import { readSettings } from '../store/settings.ts';
import { openNamedCorpus, type NamedCorpus } from '../sources/corpus/ask-corpus.ts';

/** Who can answer in this run. */
export interface Circumstances extends AsyncDisposable {
  heldBack: Preview['heldBack'];
  /** Null when held back. */
  online: { service: Service; baseUrl: string; concurrency: number } | null;
  corpus: NamedCorpus | undefined;
  signal: AbortSignal | undefined;
}

/** Called before anything is saved, so that a bad corpus, address or proxy is refused with nothing left behind. */
export async function openCircumstances(
  store: Store,
  audit: { kind: AuditKind; sample?: boolean },
  { account, proxyUrl }: Access,
  options: RunOptions,
): Promise<Circumstances> {
  const settings = readSettings(store.db);
  const { signal, concurrency = settings.concurrency } = options;
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > MAX_CONCURRENCY) {
    throw new UserError(
      'bad-concurrency',
      'The concurrency is out of range.',
      `Give a whole number from 1 to ${MAX_CONCURRENCY}.`,
    );
  }
  const savedCorpus = audit.sample ? null : settings.corpusPath;
  const corpusPath = options.corpusPath === undefined ? savedCorpus : options.corpusPath;
  const heldBack = options.offline ? 'offline' : account ? null : 'no-credentials';

  await using resources = new AsyncDisposableStack();
  const corpus = resources.use(await openNamedCorpus(audit.kind === 'vault' ? corpusPath : null));
  let online: Circumstances['online'] = null;
  if (account && !heldBack) {
    const { createService } = await import('../sources/service/client/client.ts');
    const service = createService(account, { concurrency, proxyUrl, signal, timing: options.timing });
    resources.defer(() => service.close());
    online = { service, baseUrl: normaliseBaseUrl(account.baseUrl), concurrency };
  }
  const opened = resources.move();
  return { heldBack, online, corpus, signal, [Symbol.asyncDispose]: () => opened.disposeAsync() };
}

export function throwIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted)
    throw new UserError('cancelled', 'The audit was cancelled.', 'Nothing was saved or sent.');
}
