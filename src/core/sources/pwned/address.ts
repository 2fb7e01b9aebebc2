import { UserError } from '../../../shared/errors.ts';
import { plainUrl } from '../http/api.ts';

const PWNED_PASSWORDS = 'https://api.pwnedpasswords.com';

/** The address before `/range/`. */
export function pwnedUrl(env: NodeJS.ProcessEnv = process.env): string {
  const url = plainUrl(env.EXPOSURE_AUDIT_PWNED_URL?.trim() || PWNED_PASSWORDS);
  if (url) return url.href.replace(/(\/range)?\/*$/, '');
  throw new UserError(
    'bad-pwned-url',
    'EXPOSURE_AUDIT_PWNED_URL is not a plain https:// address.',
    'Give the address before /range/, with no user name or query, or unset it. Plain HTTP is accepted only for this machine.',
  );
}
