// The vendor's own client. Given no host it would call the real service, so here it can connect only to ours.
import https from 'node:https';
import { createRequire } from 'node:module';
import { connect, type TLSSocket } from 'node:tls';
import { checkPasswords, SERVICE } from './loop.ts';

const LOOPBACK = '127.0.0.1';

type VendorClient = new (
  apiKey: string,
  secret: string,
  host: string,
) => { checkPassword(password: string): Promise<boolean> };

/** The client takes no port, and builds a new agent of the global one's class for each call. */
class LoopbackAgent extends https.Agent {
  override createConnection(): TLSSocket {
    return connect({ host: LOOPBACK, port: Number(SERVICE.url.port) });
  }
}
https.globalAgent = new LoopbackAgent();

const Enzoic = createRequire(import.meta.url)('@enzoic/enzoic') as VendorClient;
const client = new Enzoic(SERVICE.apiKey, SERVICE.apiSecret, LOOPBACK);
await checkPasswords((password) => client.checkPassword(password));
