/** One limit over several runs. Each call gives the options for the next run: what is left, and how to count it down. */
export function sharedRequestLimit(
  limit: number | undefined,
): () => { maxRequests: number | undefined; onRequest: () => void } {
  let sent = 0;
  return () => ({
    maxRequests: limit === undefined ? undefined : limit - sent,
    onRequest: () => (sent += 1),
  });
}
