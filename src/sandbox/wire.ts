import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream';
import type { SandboxReply } from './endpoints.ts';
import type { WireFault } from './faults.ts';

const JSON_TYPE = { 'content-type': 'application/json; charset=utf-8' };
const MEGABYTE = 1024 * 1024;
const OVERSIZED_MEGABYTES = 65;

export function writeReply(response: ServerResponse, reply: SandboxReply): void {
  const { status, body, headers, text = body === undefined ? '' : JSON.stringify(body) } = reply;
  response.writeHead(status, {
    ...(text && JSON_TYPE),
    'content-length': Buffer.byteLength(text),
    ...headers,
  });
  response.end(text);
}

function* blanks(): Generator<Buffer> {
  const block = Buffer.alloc(MEGABYTE, ' ');
  for (let sent = 0; sent < OVERSIZED_MEGABYTES; sent++) yield block;
}

export function writeFault(response: ServerResponse, fault: WireFault): void {
  switch (fault) {
    case 'hang':
      return;
    case 'reset':
      response.destroy();
      return;
    case 'torn':
      response.writeHead(200, { ...JSON_TYPE, 'content-length': 200 });
      response.write('{"candidates":[', () => response.destroy());
      return;
    case 'oversized':
      response.writeHead(200, { ...JSON_TYPE, 'content-length': OVERSIZED_MEGABYTES * MEGABYTE });
      // The client is expected to hang up, so an error here is no news.
      pipeline(blanks(), response, () => {});
      return;
    case 'html':
      response.writeHead(200, { 'content-type': 'text/html' });
      response.end('<!doctype html><title>Guest network</title><h1>Sign in to continue</h1>');
  }
}
