// Pwned Passwords' range API. It has no accounts, so nothing here can see the service's credentials.
import { PREFIX_DIGITS, type HashList } from '../hash-list.ts';
import { type Call, type ClientOptions, type Reply, ServiceFailure } from '../http/api.ts';
import { createHttpClient } from '../http/client.ts';
import { pwnedUrl } from './address.ts';
import { parseRange, readHashes, type Range } from './range.ts';

/** That of "password", which says nothing of the user's own. */
const PROBE_PREFIX = '5BAA6';
const PREFIX = new RegExp(`^[\\da-f]{${PREFIX_DIGITS}}$`, 'i');
const PADDED = { 'add-padding': 'true' };

type Download = { hashes: HashList; etag?: string } | 'unchanged';

export interface RangeClientOptions extends ClientOptions {
  /** By default, `pwnedUrl()`. */
  url?: string;
}

/**
 * Keep to `concurrency` calls at once. Each retries within bounds, and rejects only with a `ServiceFailure`.
 * A 404 has the value null, and is no answer: every prefix has a range, so it never means "not listed".
 */
export interface RangeClient extends AsyncDisposable {
  /** Padded, so that the reply's size does not show an onlooker the prefix. */
  range(prefix: string): Promise<Reply<Range>>;
  /** For a copy of the corpus: unpadded, and `unchanged` if the range still has this ETag. */
  download(prefix: string, etag?: string): Promise<Reply<Download>>;
  /** Probes that the client has sent by itself, during outages. */
  probesSent(): number;
  close(): Promise<void>;
}

function rangeCall(prefix: string, headers: Record<string, string>): Call<Range> {
  // The last guard against a caller's slip sending more of a hash.
  if (!PREFIX.test(prefix)) throw new ServiceFailure('interrupted', 'request');
  return {
    endpoint: 'ranges',
    path: `/range/${prefix.toUpperCase()}`,
    headers,
    read: parseRange,
  };
}

/** Throws a `UserError` for an address that cannot be used. Sends nothing until asked. */
export function createRangeClient({ url = pwnedUrl(), ...options }: RangeClientOptions): RangeClient {
  const http = createHttpClient(
    {
      url,
      headers: { 'accept-encoding': 'gzip' },
      probe: () => rangeCall(PROBE_PREFIX, PADDED),
    },
    options,
  );
  return {
    range: async (prefix) => http.request(rangeCall(prefix, PADDED)),
    download: async (prefix, etag) =>
      http.request<Download>({
        ...rangeCall(prefix, etag ? { 'if-none-match': etag } : {}),
        read: (body, given) => ({ hashes: readHashes(body), etag: given }),
        notModified: etag ? 'unchanged' : undefined,
      }),
    probesSent: () => http.probesSent(),
    close: () => http.close(),
    [Symbol.asyncDispose]: () => http.close(),
  };
}
