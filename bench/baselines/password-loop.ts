import { readFileSync } from 'node:fs';

const [file = '', concurrency = ''] = process.argv.slice(2);

export const SERVICE = {
  url: new URL(process.env.EXPOSURE_AUDIT_BASE_URL ?? ''),
  apiKey: process.env.EXPOSURE_AUDIT_API_KEY ?? '',
  apiSecret: process.env.EXPOSURE_AUDIT_API_SECRET ?? '',
};

/** Checks the passwords of the Bitwarden export in the arguments, so many at a time, and prints how many are exposed. */
export async function checkPasswords(isExposed: (password: string) => Promise<boolean>): Promise<void> {
  const { items } = JSON.parse(readFileSync(file, 'utf8')) as { items: { login: { password: string } }[] };
  const queue = items.values();
  let exposed = 0;
  const work = async (): Promise<void> => {
    for (const { login } of queue) if (await isExposed(login.password)) exposed++;
  };
  await Promise.all(Array.from({ length: Number(concurrency) }, work));
  console.log(exposed);
}
