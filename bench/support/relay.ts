import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Puts a loopback server at a distance, so that a TLS handshake takes a round trip too. TCP's own handshake stays instant. */
export async function startRelay(
  url: string,
  roundTripMs: number,
): Promise<{ url: string } & AsyncDisposable> {
  const target = new URL(url);
  function forward(from: Socket, to: Socket): void {
    from.setNoDelay();
    from.on('data', (chunk) => setTimeout(() => to.write(chunk), roundTripMs / 2));
    from.on('close', () => setTimeout(() => to.end(), roundTripMs / 2));
    from.on('error', () => to.destroy());
  }
  const server = createServer((near) => {
    const far = connect(Number(target.port), target.hostname);
    forward(near, far);
    forward(far, near);
  });
  await once(server.listen(0, target.hostname), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: url.replace(target.host, `${target.hostname}:${port}`),
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
