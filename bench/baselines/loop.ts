// What the baselines share. Each is given a file and a number of requests at a time, and prints a count.
import { readFileSync } from 'node:fs';

const [file = '', concurrency = ''] = process.argv.slice(2);
const { EXPOSURE_AUDIT_API_KEY: apiKey = '', EXPOSURE_AUDIT_API_SECRET: apiSecret = '' } = process.env;

export const INPUT = file;
export const SERVICE = {
  url: new URL(process.env.EXPOSURE_AUDIT_BASE_URL ?? ''),
  apiKey,
  apiSecret,
  headers: { authorization: `Basic ${btoa(`${apiKey}:${apiSecret}`)}`, 'content-type': 'application/json' },
};

export async function countExposed(
  values: Iterable<string>,
  ask: (value: string) => Promise<number | boolean>,
): Promise<void> {
  const queue = Iterator.from(values);
  let exposed = 0;
  const work = async (): Promise<void> => {
    for (const value of queue) {
      const found = Number(await ask(value));
      exposed += found;
    }
  };
  await Promise.all(Array.from({ length: Number(concurrency) }, work));
  console.log(exposed);
}

/** The input is a Bitwarden export. */
export function checkPasswords(isExposed: (password: string) => Promise<boolean>): Promise<void> {
  const { items } = JSON.parse(readFileSync(file, 'utf8')) as { items: { login: { password: string } }[] };
  return countExposed(
    items.map(({ login }) => login.password),
    isExposed,
  );
}
