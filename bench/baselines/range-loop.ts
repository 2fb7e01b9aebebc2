// The least that a client of Pwned Passwords can do: no retries, checks, scoring or storage.
import { hash } from 'node:crypto';
import { Pool } from 'undici';
import { checkPasswords, SERVICE } from './loop.ts';

const pool = new Pool(SERVICE.url.origin);
const headers = { 'user-agent': 'bench', 'add-padding': 'true' };

await checkPasswords(async (password) => {
  const sha1 = hash('sha1', password).toUpperCase();
  const reply = await pool.request({ method: 'GET', path: `/range/${sha1.slice(0, 5)}`, headers });
  return (await reply.body.text()).includes(sha1.slice(5));
});
await pool.close();
