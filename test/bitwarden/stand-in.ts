// As much of a Bitwarden server as its program needs to sign in and sync: one invented account, on loopback.
import {
  createCipheriv,
  createHmac,
  generateKeyPairSync,
  pbkdf2Sync,
  publicEncrypt,
  randomBytes,
  randomUUID,
} from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export const EMAIL = 'owner@firm.example';
export const MASTER_PASSWORD = 'planted mäster pass-phrase 41';
/** Fewer than a real account has, to keep the tests quick. */
const ITERATIONS = 5000;
const DATE = '2026-02-03T04:05:06.000Z';

export interface StoredLogin {
  title: string;
  password: string;
  username?: string;
  url?: string;
  /** In the folder "Home", or in the organisation's collection "Finance". */
  place?: 'folder' | 'collection';
  isArchived?: boolean;
  /** The organisation lets the user fill it in, but not see it. */
  isHidden?: boolean;
}

/** Bitwarden's type 2: AES-256-CBC under the key's first half, and an HMAC under its second. */
function seal(key: Buffer, value: string | Buffer): string {
  const iv = randomBytes(16);
  const cipher = createCipheriv('aes-256-cbc', key.subarray(0, 32), iv);
  const data = Buffer.concat([cipher.update(value), cipher.final()]);
  const mac = createHmac('sha256', key.subarray(32)).update(iv).update(data).digest();
  return `2.${[iv, data, mac].map((part) => part.toString('base64')).join('|')}`;
}

function accountKeys() {
  const masterKey = pbkdf2Sync(MASTER_PASSWORD, EMAIL, ITERATIONS, 32, 'sha256');
  const expand = (info: string) => createHmac('sha256', masterKey).update(`${info}\u0001`).digest();
  const [user, organisation] = [randomBytes(64), randomBytes(64)];
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  return {
    user,
    organisation,
    sealedUser: seal(Buffer.concat([expand('enc'), expand('mac')]), user),
    sealedOrganisation: `4.${publicEncrypt({ key: publicKey, oaepHash: 'sha1' }, organisation).toString('base64')}`,
    pair: {
      publicKey: publicKey.export({ type: 'spki', format: 'der' }).toString('base64'),
      wrappedPrivateKey: seal(user, privateKey.export({ type: 'pkcs8', format: 'der' })),
    },
  };
}

/** Each sync gives `logins` as they are then. */
export async function startStandIn(logins: StoredLogin[], tls: { key: string; cert: string }) {
  const keys = accountKeys();
  const ids = new Map<string, string>();
  const idOf = (name: string) => ids.get(name) ?? ids.set(name, randomUUID()).get(name);
  const kdf = { kdfType: 0, iterations: ITERATIONS };
  const masterPasswordUnlock = { kdf, salt: EMAIL, masterKeyEncryptedUserKey: keys.sealedUser };
  const ownKeys = {
    key: keys.sealedUser,
    privateKey: keys.pair.wrappedPrivateKey,
    accountKeys: { publicKeyEncryptionKeyPair: keys.pair },
  };

  /** bw posts it once. Unless the sync then has it, every unlock posts it again, and fails offline. */
  let userKeyId: unknown;

  function cipherOf({ title, password, username, url, place, isArchived, isHidden }: StoredLogin) {
    const isShared = place === 'collection';
    const sealed = (value?: string) => value && seal(isShared ? keys.organisation : keys.user, value);
    return {
      id: idOf(`item ${title}`),
      type: 1,
      name: sealed(title),
      login: {
        username: sealed(username),
        password: sealed(password),
        uris: url ? [{ uri: sealed(url) }] : [],
      },
      folderId: place === 'folder' ? idOf('folder') : null,
      organizationId: isShared ? idOf('organisation') : null,
      collectionIds: isShared ? [idOf('collection')] : [],
      viewPassword: !isHidden,
      archivedDate: isArchived ? DATE : null,
      creationDate: DATE,
      revisionDate: DATE,
      edit: true,
      favorite: false,
      organizationUseTotp: false,
      reprompt: 0,
    };
  }

  function token() {
    const claims = {
      sub: idOf('user'),
      email: EMAIL,
      email_verified: true,
      exp: Math.round(Date.now() / 1000) + 3600,
    };
    const parts = [{ alg: 'none' }, claims, {}].map((part) =>
      Buffer.from(JSON.stringify(part)).toString('base64url'),
    );
    return {
      ...ownKeys,
      access_token: parts.join('.'),
      refresh_token: 'invented',
      token_type: 'Bearer',
      expires_in: 3600,
      kdf: kdf.kdfType,
      kdfIterations: ITERATIONS,
      userDecryptionOptions: { hasMasterPassword: true, masterPasswordUnlock },
    };
  }

  function vault() {
    const organisation = {
      id: idOf('organisation'),
      name: 'Firm',
      key: keys.sealedOrganisation,
      enabled: true,
      usePolicies: false,
      permissions: {},
      // A confirmed, ordinary member.
      status: 2,
      type: 2,
    };
    return {
      profile: {
        ...ownKeys,
        id: idOf('user'),
        email: EMAIL,
        emailVerified: true,
        // Only Premium has an archive.
        premium: true,
        securityStamp: 'invented',
        creationDate: DATE,
        organizations: [organisation],
        providers: [],
        providerOrganizations: [],
      },
      folders: [{ id: idOf('folder'), name: seal(keys.user, 'Home'), revisionDate: DATE }],
      collections: [
        {
          id: idOf('collection'),
          organizationId: organisation.id,
          name: seal(keys.organisation, 'Finance'),
          type: 0,
          readOnly: false,
          hidePasswords: false,
          manage: false,
        },
      ],
      ciphers: logins.map(cipherOf),
      policies: [],
      sends: [],
      userDecryption: { masterPasswordUnlock, userKeyId },
    };
  }

  const routes: Record<string, (body: string) => unknown> = {
    '/identity/accounts/prelogin/password': () => ({ kdfSettings: kdf, salt: EMAIL }),
    '/identity/connect/token': token,
    '/api/config': () => ({ version: '2026.9.0', environment: {}, featureStates: {} }),
    '/api/accounts/key-management/user-key-id': (body) =>
      void ({ userKeyId } = JSON.parse(body) as { userKeyId: unknown }),
    // As from a server whose clock is behind, so that only a forced sync sees a change.
    '/api/accounts/revision-date': () => Date.parse(DATE),
    '/api/sync': vault,
  };
  const server = createServer(tls, (request, response) => {
    const route = routes[new URL(request.url ?? '', 'https://127.0.0.1').pathname];
    void text(request).then((body) => {
      response.writeHead(route ? 200 : 404, { 'content-type': 'application/json' });
      response.end(JSON.stringify(route?.(body) ?? {}));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
