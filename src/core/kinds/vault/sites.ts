import { createRequire } from 'node:module';

const APP = /^(?:android|android-?app|ios-?app):/i;
const HAS_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;

export function looksLikeUrl(text: string): boolean {
  return HAS_SCHEME.test(text.trim());
}

function parse(text: string): URL | null {
  const trimmed = text.trim();
  return URL.parse(HAS_SCHEME.test(trimmed) ? trimmed : `https://${trimmed}`);
}

/** Scheme and host only: the rest of a URL can hold a token. Empty for text that is no address. */
export function siteOf(text: string): string {
  const url = parse(text);
  if (!url?.host) return '';
  if (looksLikeUrl(text)) return `${url.protocol}//${url.host}`;
  // Without a scheme, a word or a bare number would parse as a host too.
  return /[.:]/.test(url.host) && text.toLowerCase().includes(url.hostname) ? url.host : '';
}

export interface Link {
  url: string;
  site: string;
}

/** The first of the URLs that has a site. Both are empty if none has. */
export function firstLink(urls: string[]): Link {
  for (const url of urls) {
    const site = siteOf(url);
    if (site) return { url, site };
  }
  return { url: '', site: '' };
}

let suffixes: typeof import('tldts') | undefined;

/** What the list of public suffixes says of a host. The list is large, so it is loaded only when it is needed. */
export function domainOf(host: string): ReturnType<typeof import('tldts').parse> {
  suffixes ??= createRequire(import.meta.url)('tldts') as typeof import('tldts');
  return suffixes.parse(host, { allowPrivateDomains: true });
}

/** The host that a login belongs to. An app's ID begins with its maker's domain, backwards. */
export function loginHost(site: string): string {
  const host = site.replace(HAS_SCHEME, '').toLowerCase();
  if (!APP.test(site)) return host.replace(/^www\./, '');
  const { domain, isIcann, isPrivate } = domainOf(host.split('.').reverse().join('.'));
  return ((isIcann || isPrivate) && domain) || host;
}
