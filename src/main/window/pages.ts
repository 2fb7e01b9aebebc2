import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { protocol, type Session } from 'electron';
import { builtPath } from '../built-path.ts';
import { APP_ORIGIN, DEV_SERVER, partOf, REPORT_ORIGIN, SCHEME } from './addresses.ts';

const NOTHING_ELSE = ["default-src 'none'", "base-uri 'none'", "form-action 'none'"];
const APP_POLICY = [
  ...NOTHING_ELSE,
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  `frame-src ${REPORT_ORIGIN}`,
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
];
const REPORT_POLICY = [
  ...NOTHING_ELSE,
  "style-src 'unsafe-inline'",
  'img-src data:',
  'font-src data:',
  `frame-ancestors ${APP_ORIGIN}`,
  'sandbox',
];

const HTML = 'text/html; charset=utf-8';
const CONTENT_TYPES = new Map([
  ['.html', HTML],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
  ['.woff2', 'font/woff2'],
]);
/** Plain names only, so no address leads out of the renderer's folder. */
const BUILT_FILE = /^(\/[\w-][\w.-]*)+$/;
/** Several previews are kept, because replies to quick changes of the options can arrive out of order. */
const PREVIEWS_KEPT = 4;

export interface Pages {
  /** Holds a report in memory, and gives the address that a frame loads it from. */
  publishReport(html: string): string;
  forgetReports(): void;
}

/** Must be called before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

export function servePages(session: Session): Pages {
  const reports = new Map<string, string>();

  session.protocol.handle(SCHEME, async ({ url }) => {
    const { pathname, search } = new URL(url);
    if (partOf(url) === 'report') return respond(reports.get(pathname), HTML, REPORT_POLICY);
    if (DEV_SERVER) return fetch(DEV_SERVER.origin + pathname + search);
    const type = CONTENT_TYPES.get(extname(pathname));
    const served = partOf(url) === 'app' && type && BUILT_FILE.test(pathname);
    const body = served ? await readFile(builtPath('renderer', pathname)).catch(() => undefined) : undefined;
    return respond(body, type ?? HTML, APP_POLICY);
  });

  return {
    forgetReports: () => reports.clear(),
    publishReport(html) {
      const path = `/${randomUUID()}`;
      reports.set(path, html);
      for (const old of [...reports.keys()].slice(0, -PREVIEWS_KEPT)) reports.delete(old);
      return `${REPORT_ORIGIN}${path}`;
    },
  };
}

function respond(body: BodyInit | undefined, type: string, policy: string[]): Response {
  return new Response(body, {
    status: body === undefined ? 404 : 200,
    headers: {
      'Content-Type': type,
      'Content-Security-Policy': policy.join('; '),
      'Cache-Control': 'no-store',
      'X-Content-Type-Options': 'nosniff',
      'X-DNS-Prefetch-Control': 'off',
    },
  });
}
