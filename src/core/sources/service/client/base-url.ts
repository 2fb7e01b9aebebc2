import { UserError } from '../../../../shared/errors.ts';
import { isLoopback } from '../../http/api.ts';

const EXAMPLE = 'Enter the address that your provider gave you, such as https://api.provider.example/v1.';

function refuse(message: string, remedy = EXAMPLE): never {
  throw new UserError('bad-base-url', message, remedy);
}

/** The service's address without `/v1` or a final slash, so that two spellings of it compare equal. */
export function normaliseBaseUrl(text: string): string {
  const trimmed = text.trim();
  const url = /^https?:\/\/[^\s/\\][^\s\\]*$/i.test(trimmed) ? URL.parse(trimmed) : null;
  if (!url) refuse('The service address is not a web address that starts with https://.');
  if (url.username || url.password) {
    refuse(
      'The service address holds a user name or password.',
      'Remove them from the address, and enter them as the API key and secret.',
    );
  }
  if (/[?#]/.test(trimmed)) refuse('The service address has a query or fragment (a part after ? or #).');
  if (url.protocol === 'http:' && !isLoopback(url)) {
    refuse(
      'The service address starts with http://, which would send your credentials unencrypted.',
      'Use https://. Plain HTTP is accepted only for this machine (localhost, 127.0.0.1 or [::1]).',
    );
  }
  const segments = url.pathname.split('/').filter(Boolean);
  while (segments.at(-1)?.toLowerCase() === 'v1') segments.pop();
  return [url.origin, ...segments].join('/');
}
