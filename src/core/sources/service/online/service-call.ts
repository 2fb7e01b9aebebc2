import { UserError } from '../../../../shared/errors.ts';
import { REASON_WORDS, type PendingReason } from '../../../../shared/reasons.ts';
import type { Connection } from '../../../engine-inputs.ts';
import type { Store } from '../../../store/database.ts';
import { normaliseBaseUrl } from '../client/base-url.ts';
import { ServiceFailure } from '../../http/api.ts';
import type { Service } from '../client/service.ts';
import { openService } from '../open-service.ts';

const CHECK_ADDRESS = 'Check the service\'s address in Settings, or with "exposure-audit status".';

const REMEDIES: Partial<Record<PendingReason, string>> = {
  refused: 'Check the API key and secret, and that the account is active.',
  forbidden: 'Try again later, or ask the provider about the account.',
  quota: 'Wait until it renews, or ask the provider to raise it.',
  unreachable: "Check the network, any proxy, and the service's address.",
  certificate:
    "Add your organisation's certificate authority to the system's, or name its file in NODE_EXTRA_CA_CERTS.",
  'bad-reply': CHECK_ADDRESS,
  unconfirmed: CHECK_ADDRESS,
};

/** A failure as an error for the user, with the reason as its code. */
export function serviceError(reason: PendingReason): UserError {
  return new UserError(reason, REASON_WORDS[reason], REMEDIES[reason] ?? 'Try again later.');
}

/** Whether a saved answer may be shown instead. Wrong credentials or a wrong address must reach the user as errors. */
export function isOutOfReach(error: unknown): boolean {
  const reasons: string[] = [
    'no-credentials',
    'unreachable',
    'service-fault',
    'throttled',
    'quota',
  ] satisfies PendingReason[];
  return error instanceof UserError && reasons.includes(error.code);
}

/** Asks the service something outside an audit, where a failure is an error and not a pending look-up. */
export async function withService<Value>(
  store: Store,
  { account, proxyUrl }: Connection,
  ask: (service: Service, baseUrl: string) => Promise<Value>,
): Promise<Value> {
  if (!account) {
    throw new UserError(
      'no-credentials',
      'You are not signed in to an exposure service.',
      'Sign in under Settings, or with "exposure-audit login".',
    );
  }
  const service = await openService(store, account, { concurrency: 1, proxyUrl });
  try {
    return await ask(service, normaliseBaseUrl(account.baseUrl));
  } catch (error) {
    throw error instanceof ServiceFailure ? serviceError(error.reason) : error;
  } finally {
    await service.close();
  }
}
