export const SCHEME = 'exposure-audit';
export const APP_ORIGIN = `${SCHEME}://app`;
export const REPORT_ORIGIN = `${SCHEME}://report`;

/** Vite's server under `npm run dev`. A production build leaves out all code that depends on it. */
export const DEV_SERVER =
  import.meta.env.MODE === 'development' ? URL.parse(process.env.ELECTRON_RENDERER_URL ?? '') : null;

/** Which of our two origins an address belongs to, if either. */
export function partOf(address: string): 'app' | 'report' | null {
  const url = URL.parse(address);
  if (url?.protocol !== `${SCHEME}:`) return null;
  return url.host === 'app' || url.host === 'report' ? url.host : null;
}
