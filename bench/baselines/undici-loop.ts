// The least that a client can do: no retries, checks, scoring or storage.
import { hash } from 'node:crypto';
import { Pool } from 'undici';
import { checkPasswords, SERVICE } from './loop.ts';

const pool = new Pool(SERVICE.url.origin);

await checkPasswords(async (password) => {
  const sha256 = hash('sha256', password);
  const body = JSON.stringify({ partialSHA256: sha256.slice(0, 10) });
  const reply = await pool.request({ method: 'POST', path: '/v1/passwords', headers: SERVICE.headers, body });
  return (await reply.body.text()).includes(sha256);
});
await pool.close();
