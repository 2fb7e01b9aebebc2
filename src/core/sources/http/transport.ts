import { gunzipSync } from 'node:zlib';
import type { Dispatcher } from 'undici';
import { systemCode } from '../../../shared/errors.ts';
import { SANDBOX_HEADER } from './api.ts';
import { retryAfterMs } from './timing.ts';

const MAX_REPLY_BYTES = 64 * 1024 * 1024;
/** The time-out starts again with each block received, up to a limit: a long reply finishes, and a slow drip does not. */
const BLOCK_BYTES = 64 * 1024;
const MAX_TIME_OUTS = 12;
const NO_BODY = Buffer.alloc(0);

const CERTIFICATE_CODES =
  /CERT|CRL|^UNABLE_TO_|^INVALID_(CA|PURPOSE)$|^PATH_LENGTH_EXCEEDED$|^HOSTNAME_MISMATCH$|^UND_ERR_PRX_TLS$/;
const NO_CONNECTION_CODES = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|EADDRNOTAVAIL)$/;

export type NetworkError =
  | 'no-connection'
  | 'certificate'
  | 'dropped'
  | 'timed-out'
  | 'truncated'
  | 'oversized';

export interface HttpReply {
  status: number;
  sandbox: boolean;
  retryAfterMs: number;
  etag: string | undefined;
  isGzipped: boolean;
  /** As it was sent. Only its start, unless the status is 200. */
  body: Buffer;
}

/** Throws on one that cannot be unpacked within the limit. */
export function plainBody({ body, isGzipped }: HttpReply): Buffer {
  return isGzipped ? gunzipSync(body, { maxOutputLength: MAX_REPLY_BYTES }) : body;
}

export interface Exchange {
  /** Never rejects. */
  result: Promise<HttpReply | NetworkError>;
  abort(): void;
}

function networkErrorOf(error: Error): NetworkError {
  const code = systemCode(error) ?? '';
  if (CERTIFICATE_CODES.test(code)) return 'certificate';
  if (NO_CONNECTION_CODES.test(code)) return 'no-connection';
  return error.name === 'HTTPParserError' ? 'truncated' : 'dropped';
}

function first(header: string | string[] | undefined): string | undefined {
  return Array.isArray(header) ? header[0] : header;
}

/** One request and its reply, bounded in time and size. It uses undici's low-level handler, which saves creating a stream and a signal for each. */
export function exchange(
  dispatcher: Dispatcher,
  request: Dispatcher.DispatchOptions,
  replyMs: number,
): Exchange {
  const { promise, resolve } = Promise.withResolvers<HttpReply | NetworkError>();
  const lastExtension = performance.now() + replyMs * (MAX_TIME_OUTS - 1);
  const timer = setTimeout(() => abortWith('timed-out'), replyMs);
  const chunks: Buffer[] = [];
  let controller: Dispatcher.DispatchController | undefined;
  let reply: HttpReply | undefined;
  let isDone = false;
  let bytes = 0;
  let nextBlock = BLOCK_BYTES;

  function finish(result: HttpReply | NetworkError): void {
    isDone = true;
    clearTimeout(timer);
    resolve(result);
  }

  function abortWith(result: HttpReply | NetworkError): void {
    if (isDone) return;
    finish(result);
    controller?.abort(new Error('cut short'));
  }

  dispatcher.dispatch(request, {
    onRequestStart(started) {
      controller = started;
      if (isDone) started.abort(new Error('cut short'));
    },
    onResponseStart(_, status, headers) {
      reply = {
        status,
        sandbox: SANDBOX_HEADER in headers,
        retryAfterMs: retryAfterMs(first(headers['retry-after']), first(headers.date)),
        etag: first(headers.etag),
        isGzipped: first(headers['content-encoding']) === 'gzip',
        body: NO_BODY,
      };
      if (status === 401) abortWith(reply);
      else if (Number(headers['content-length']) > MAX_REPLY_BYTES) abortWith('oversized');
    },
    onResponseData(_, chunk) {
      bytes += chunk.length;
      if (bytes > MAX_REPLY_BYTES) return abortWith('oversized');
      if (reply?.status !== 200 && chunks.length > 0) return;
      chunks.push(chunk);
      if (bytes >= nextBlock && performance.now() < lastExtension) {
        nextBlock = bytes + BLOCK_BYTES;
        timer.refresh();
      }
    },
    onResponseEnd() {
      finish(reply ? { ...reply, body: Buffer.concat(chunks) } : 'truncated');
    },
    onResponseError(_, error) {
      finish(reply ? 'truncated' : networkErrorOf(error));
    },
  });
  return { result: promise, abort: () => abortWith('dropped') };
}
