export const SCHEME = 'exposure-audit';
export const APP_ORIGIN = `${SCHEME}://app`;
export const REPORT_ORIGIN = `${SCHEME}://report`;

/** Which of our two origins an address belongs to, if either. */
export function partOf(address: string): 'app' | 'report' | null {
  const url = URL.parse(address);
  if (url?.protocol !== `${SCHEME}:`) return null;
  return url.host === 'app' || url.host === 'report' ? url.host : null;
}
