// Pwned Passwords' range API. It has no accounts, so nothing here can see the service's credentials.
import { HashList, PREFIX_DIGITS } from '../hash-list.ts';
import { type Call, type ClientOptions, type Reply, ServiceFailure } from '../http/api.ts';
import { createHttpClient } from '../http/client.ts';
import { pwnedUrl } from './address.ts';
import { famousPrefix } from './proof.ts';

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
  range(prefix: string): Promise<Reply<HashList>>;
  /** For a copy of the corpus: unpadded, and `unchanged` if the range still has this ETag. */
  download(prefix: string, etag?: string): Promise<Reply<Download>>;
  /** Probes that the client has sent by itself, during outages. */
  probesSent(): number;
  close(): Promise<void>;
}

/** Throws unless the body is nothing but lines of a SHA-1 suffix and a count, since anything else could hide a match. */
export function parseRange(body: Buffer, prefix: string): HashList {
  let end = body.length;
  while (body[end - 1] === 10 || body[end - 1] === 13) end--;
  const hashes = new HashList().read(body.subarray(0, end), Number.parseInt(prefix, 16));
  if (end === 0 || !hashes.isPlain) throw new SyntaxError('Not a range.');
  return hashes;
}

function rangeCall(prefix: string, headers: Record<string, string>): Call<HashList> {
  // The last guard against a caller's slip sending more of a hash.
  if (!PREFIX.test(prefix)) throw new ServiceFailure('interrupted', 'request');
  return {
    endpoint: 'ranges',
    path: `/range/${prefix.toUpperCase()}`,
    headers,
    read: (body) => parseRange(body, prefix),
  };
}

/** Throws a `UserError` for an address that cannot be used. Sends nothing until asked. */
export function createRangeClient({ url = pwnedUrl(), ...options }: RangeClientOptions): RangeClient {
  const http = createHttpClient(
    {
      url,
      headers: { 'accept-encoding': 'gzip' },
      probe: (count) => rangeCall(famousPrefix(count), PADDED),
    },
    options,
  );
  return {
    range: async (prefix) => http.request(rangeCall(prefix, PADDED)),
    download: async (prefix, etag) =>
      http.request<Download>({
        ...rangeCall(prefix, etag ? { 'if-none-match': etag } : {}),
        read: (body, given) => ({ hashes: parseRange(body, prefix), etag: given }),
        notModified: etag ? 'unchanged' : undefined,
      }),
    probesSent: () => http.probesSent(),
    close: () => http.close(),
    [Symbol.asyncDispose]: () => http.close(),
  };
}
