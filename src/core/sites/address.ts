import { UserError } from '../../shared/errors.ts';
import type { SiteListId } from '../../shared/site-lists.ts';
import { plainUrl } from '../sources/http/api.ts';

const APPLE = 'https://raw.githubusercontent.com/apple/password-manager-resources/main/quirks';

const ADDRESSES: Record<SiteListId, string> = {
  breaches: 'https://haveibeenpwned.com/api/v3/breaches',
  '2fa': 'https://api.2fa.directory/v4/all.json',
  passkeys: 'https://passkeys-api.2fa.directory/v1/supported.json',
  'change-password-URLs': `${APPLE}/change-password-URLs.json`,
  'shared-credentials': `${APPLE}/shared-credentials.json`,
};

export function siteListUrl(id: SiteListId, env: NodeJS.ProcessEnv = process.env): URL {
  const mirror = env.EXPOSURE_AUDIT_SITES_URL?.trim();
  if (!mirror) return new URL(ADDRESSES[id]);
  const url = plainUrl(mirror);
  if (url) return new URL(`${url.href.replace(/\/+$/, '')}/${id}.json`);
  throw new UserError(
    'bad-sites-url',
    'EXPOSURE_AUDIT_SITES_URL is not a plain https:// address.',
    'Give the address of the folder that holds the lists, with no user name or query, or unset it. Plain HTTP is accepted only for this machine.',
  );
}
