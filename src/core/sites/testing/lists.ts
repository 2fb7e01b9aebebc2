import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { SITE_LIST_IDS, type SiteListId } from '../../../shared/site-lists.ts';
import { PUBLISHED } from '../published.ts';

export function breach(Name: string, Domain: string, BreachDate: string, others: object = {}) {
  const AddedDate = `${BreachDate}T12:00:00Z`;
  return {
    Name,
    Title: Name,
    Domain,
    BreachDate,
    AddedDate,
    PwnCount: 1000,
    DataClasses: ['Email addresses', 'Passwords'],
    IsVerified: true,
    ...others,
  };
}

export interface Listed {
  breaches?: object[];
  '2fa'?: Record<string, object>;
  passkeys?: Record<string, object>;
  'change-password-URLs'?: Record<string, string>;
  'shared-credentials'?: object[];
}

export type ListFiles = Record<SiteListId, string>;

/** The published files, with these entries and `times` as many others as make each plausibly long. */
export function inventedLists(listed: Listed = {}, times = 1): ListFiles {
  const others = (id: SiteListId) =>
    Array.from({ length: PUBLISHED[id].least * times }, (_, index) => `listed-${index}.example`);
  const byDomain = (id: '2fa' | 'passkeys' | 'change-password-URLs', value: (domain: string) => unknown) =>
    JSON.stringify({
      ...Object.fromEntries(others(id).map((domain) => [domain, value(domain)])),
      ...listed[id],
    });
  const array = (id: 'breaches' | 'shared-credentials', value: (domain: string) => object) =>
    JSON.stringify([...others(id).map(value), ...(listed[id] ?? [])]);
  return {
    breaches: array('breaches', (domain) => breach(domain, domain, '2019-06-14')),
    '2fa': byDomain('2fa', () => ({ methods: ['totp'] })),
    passkeys: byDomain('passkeys', () => ({ passwordless: 'allowed' })),
    'change-password-URLs': byDomain('change-password-URLs', (domain) => `https://${domain}/password`),
    'shared-credentials': array('shared-credentials', (domain) => ({ shared: [domain, `shop-${domain}`] })),
  };
}

export function writeLists(folder: string, files: ListFiles): string {
  mkdirSync(folder, { recursive: true });
  for (const id of SITE_LIST_IDS) writeFileSync(join(folder, `${id}.json`), files[id]);
  return folder;
}

/** Serves `files`, which a test may change. A number is served as that status. */
export async function startMirror(files: Record<SiteListId, string | number>) {
  const requests: { url: string; headers: IncomingHttpHeaders }[] = [];
  const server = createServer(({ url = '', headers }, reply) => {
    requests.push({ url, headers });
    const body = files[/^\/lists\/(.+)\.json$/.exec(url)?.[1] as SiteListId] ?? 404;
    if (typeof body === 'number') reply.writeHead(body).end();
    else reply.end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/lists/`,
    files,
    requests,
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
