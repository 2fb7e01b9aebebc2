import type { Dispatcher } from 'undici';
import { systemCode } from '../../../../shared/errors.ts';
import { SANDBOX_HEADER } from './service.ts';
import { retryAfterMs } from './timing.ts';

const MAX_REPLY_BYTES = 64 * 1024 * 1024;
/** A reply earns another time-out with each block, up to a limit. A slow drip earns none. */
const BLOCK_BYTES = 64 * 1024;
const MAX_TIME_OUTS = 12;

const CERTIFICATE_CODES =
  /CERT|CRL|^UNABLE_TO_|^INVALID_(CA|PURPOSE)$|^PATH_LENGTH_EXCEEDED$|^HOSTNAME_MISMATCH$|^UND_ERR_PRX_TLS$/;
const NO_CONNECTION_CODES = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|EADDRNOTAVAIL)$/;

export type Breakage = 'no-connection' | 'certificate' | 'dropped' | 'timed-out' | 'torn' | 'oversized';

export interface HttpReply {
  status: number;
  sandbox: boolean;
  retryAfterMs: number;
  /** Only its start, unless the status is 200. */
  body: string;
}

export interface Exchange {
  /** Never rejects. */
  result: Promise<HttpReply | Breakage>;
  abort(): void;
}

function breakageOf(error: Error): Breakage {
  const code = systemCode(error) ?? '';
  if (CERTIFICATE_CODES.test(code)) return 'certificate';
  if (NO_CONNECTION_CODES.test(code)) return 'no-connection';
  return error.name === 'HTTPParserError' ? 'torn' : 'dropped';
}

function first(header: string | string[] | undefined): string | undefined {
  return Array.isArray(header) ? header[0] : header;
}

/** One request and its reply, bounded in time and size. A bare handler spares a stream and a signal for each. */
export function exchange(
  dispatcher: Dispatcher,
  request: Dispatcher.DispatchOptions,
  replyMs: number,
): Exchange {
  const { promise, resolve } = Promise.withResolvers<HttpReply | Breakage>();
  const lastExtension = performance.now() + replyMs * (MAX_TIME_OUTS - 1);
  const timer = setTimeout(() => cutShort('timed-out'), replyMs);
  const chunks: Buffer[] = [];
  let controller: Dispatcher.DispatchController | undefined;
  let reply: HttpReply | undefined;
  let settled = false;
  let bytes = 0;
  let nextBlock = BLOCK_BYTES;

  function settle(result: HttpReply | Breakage): void {
    settled = true;
    clearTimeout(timer);
    resolve(result);
  }

  function cutShort(result: HttpReply | Breakage): void {
    if (settled) return;
    settle(result);
    controller?.abort(new Error('cut short'));
  }

  dispatcher.dispatch(request, {
    onRequestStart(started) {
      controller = started;
      if (settled) started.abort(new Error('cut short'));
    },
    onResponseStart(_, status, headers) {
      reply = {
        status,
        sandbox: SANDBOX_HEADER in headers,
        retryAfterMs: retryAfterMs(first(headers['retry-after']), first(headers.date)),
        body: '',
      };
      if (status === 401) cutShort(reply);
      else if (Number(headers['content-length']) > MAX_REPLY_BYTES) cutShort('oversized');
    },
    onResponseData(_, chunk) {
      bytes += chunk.length;
      if (bytes > MAX_REPLY_BYTES) return cutShort('oversized');
      if (reply?.status !== 200 && chunks.length > 0) return;
      chunks.push(chunk);
      if (bytes >= nextBlock && performance.now() < lastExtension) {
        nextBlock = bytes + BLOCK_BYTES;
        timer.refresh();
      }
    },
    onResponseEnd() {
      settle(reply ? { ...reply, body: Buffer.concat(chunks).toString() } : 'torn');
    },
    onResponseError(_, error) {
      settle(reply ? 'torn' : breakageOf(error));
    },
  });
  return { result: promise, abort: () => cutShort('dropped') };
}
