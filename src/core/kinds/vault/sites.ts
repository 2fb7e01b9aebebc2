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

/** The host that a login belongs to. An Android app's ID is its maker's domain, backwards. */
export function loginHost(site: string): string {
  const host = site.replace(HAS_SCHEME, '').toLowerCase();
  if (/^android(?:app)?:/i.test(site)) return host.split('.').slice(0, 2).reverse().join('.');
  return host.replace(/^www\./, '');
}
