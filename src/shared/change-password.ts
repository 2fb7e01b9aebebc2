/** The standard address for changing a password at an entry's stored site. Null unless that is HTTPS or a bare host. */
export function changePasswordUrl(site: string): URL | null {
  const url = URL.parse(site.includes('://') ? site : `https://${site}`);
  if (url?.protocol !== 'https:' || url.username || url.password) return null;
  return new URL('/.well-known/change-password', url.origin);
}
