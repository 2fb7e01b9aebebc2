import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { SANDBOX_HEADER } from '../core/sources/http/api.ts';
import type { Account } from '../core/sources/service/client/service.ts';
import { systemCode, UserError } from '../shared/errors.ts';
import { createSandboxStore, type SandboxData } from './data.ts';
import { errorReply, ROUTES, type SandboxReply, type SandboxRequest } from './endpoints.ts';
import { createFaultSource, type Faults, type WireFault } from './faults.ts';
import { answerRange, RANGE_PATH } from './ranges.ts';
import { writeFault, writeReply } from './wire.ts';

const HOST = '127.0.0.1';
const CREDENTIALS = { apiKey: 'sandbox-key', apiSecret: 'sandbox-secret' };
const MAX_REQUEST_BYTES = 64 * 1024;

export interface SandboxOptions {
  /** The port to listen on: any free one unless given. */
  port?: number;
  latencyMs?: number;
  faults?: Faults;
  data?: SandboxData;
  /** Keep every request in `requests`. */
  record?: boolean;
  /** False leaves off the sandbox's header, so that a test can stand in for a real service. */
  marked?: boolean;
  tls?: { key: string | Buffer; cert: string | Buffer };
  /** Sees each request that was let in and met no fault. Returning nothing leaves it to the endpoints. */
  extraRoute?: (request: SandboxRequest) => SandboxReply | undefined;
}

export interface Sandbox {
  account: Account;
  port: number;
  /** Empty unless `record` was set. */
  requests: SandboxRequest[];
  /** Replaces all faults; `{}` ends them. */
  setFaults(faults: Faults): void;
  setLatency(milliseconds: number): void;
  addData(data: SandboxData): void;
  close(): Promise<void>;
}

function isAuthenticated(header = ''): boolean {
  const encoded = /^basic +(\S+)$/i.exec(header)?.[1] ?? '';
  return Buffer.from(encoded, 'base64').toString() === `${CREDENTIALS.apiKey}:${CREDENTIALS.apiSecret}`;
}

function portProblem(error: unknown): UserError {
  const cause =
    systemCode(error) === 'EADDRINUSE' ? 'another program is using it' : 'the system does not allow it';
  return new UserError(
    'port-unavailable',
    `The sandbox cannot listen on that port: ${cause}.`,
    'Choose another port, from 1024 to 65535.',
  );
}

/** A local implementation of the service and of Pwned Passwords' ranges, on invented data. */
export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const store = createSandboxStore();
  store.add(options.data ?? {});
  const requests: SandboxRequest[] = [];
  const sockets = new Set<Socket>();
  let nextFault = createFaultSource(options.faults ?? {});
  let latencyMs = options.latencyMs ?? 0;

  function decide(request: SandboxRequest): SandboxReply | WireFault {
    const url = URL.parse(request.url, `http://${HOST}`);
    if (!url) return errorReply(400, 'The address cannot be read.');
    // Pwned Passwords has no accounts.
    if (url.pathname.startsWith(RANGE_PATH))
      return (
        nextFault(undefined) ?? options.extraRoute?.(request) ?? answerRange(store, request, url.pathname)
      );
    const route = ROUTES.get(url.pathname);
    if (!isAuthenticated(request.headers.authorization)) {
      return {
        ...errorReply(401, 'Wrong API key or secret.'),
        headers: { 'www-authenticate': 'Basic realm="sandbox"' },
      };
    }
    if (request.body.length > MAX_REQUEST_BYTES) return errorReply(413, 'The request is too large.');
    const instead = nextFault(route?.endpoint) ?? options.extraRoute?.(request);
    if (instead) return instead;
    if (!route) return errorReply(404, 'No such endpoint.');
    if (route.method !== request.method) {
      return { ...errorReply(405, `Use ${route.method}.`), headers: { allow: route.method } };
    }
    return route.answer(store, url.searchParams, request.body);
  }

  function handle(incoming: IncomingMessage, response: ServerResponse): void {
    const request = {
      method: incoming.method ?? '',
      url: incoming.url ?? '',
      headers: incoming.headers,
      body: '',
    };
    if (options.marked !== false) response.setHeader(SANDBOX_HEADER, '1');
    incoming.setEncoding('utf8');
    incoming.on('data', (text: string) => {
      if (request.body.length <= MAX_REQUEST_BYTES) request.body += text;
    });
    incoming.on('end', () => {
      if (options.record) requests.push(request);
      const reply = decide(request);
      const write = (): void =>
        typeof reply === 'string' ? writeFault(response, reply) : writeReply(response, reply);
      if (latencyMs > 0) setTimeout(write, latencyMs).unref();
      else write();
    });
  }

  const server = options.tls
    ? (await import('node:https')).createServer(options.tls, handle)
    : createServer(handle);
  server.on('connection', (socket: Socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });
  try {
    await once(server.listen(options.port ?? 0, HOST), 'listening');
  } catch (error) {
    throw portProblem(error);
  }
  const { port } = server.address() as AddressInfo;

  return {
    account: { baseUrl: `${options.tls ? 'https' : 'http'}://${HOST}:${port}`, ...CREDENTIALS },
    port,
    requests,
    setFaults(faults) {
      nextFault = createFaultSource(faults);
    },
    setLatency(milliseconds) {
      latencyMs = milliseconds;
    },
    addData: (data) => store.add(data),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        for (const socket of sockets) socket.destroy();
      }),
  };
}
