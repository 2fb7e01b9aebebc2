import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import type { SandboxOptions } from '../../../sandbox/server.ts';
import type { Choices } from '../../../shared/audits.ts';
import type { ReportFormat, ReportOptions } from '../../../shared/reports.ts';
import type { AuditKind } from '../../../shared/verdicts.ts';
import { harness } from '../../testing/harness.ts';
import { writeReport } from '../index.ts';

export const PASSWORDS = {
  exposed: 'Quartz-Heron-Leaked-8841',
  strong: 'vK7#pLw29-xqRt!zBn4M',
  other: 'Zr4$mW81_hdTy?cQe6Ls',
  common: 'sunshine1',
};
export const CARDS = { exposed: '4539578763621486', clean: '5425233430109903', expired: '4916338506082832' };
const EXPOSED_ADDRESS = 'ottoline@quillmere.example';

const DATA = {
  passwords: [PASSWORDS.exposed],
  addresses: [{ address: EXPOSED_ADDRESS, exposureIds: ['breach-of-fennwick'] }],
  cards: [{ cardNumber: CARDS.exposed, exposureIds: ['breach-of-fennwick'] }],
  exposures: [
    { id: 'breach-of-fennwick', title: 'fennwick.example', sourceURLs: ['https://criminal.example/dump'] },
  ],
};

export interface Login {
  name: string;
  password?: string;
  username?: string;
  uri?: string;
  folder?: string;
  totp?: string;
  notes?: string;
  card?: string;
}

export const LOGINS: Login[] = [
  {
    name: 'Payroll Brambleton',
    password: PASSWORDS.exposed,
    username: EXPOSED_ADDRESS,
    uri: 'https://pay.fennwick.example/in?token=planted-url-token',
    folder: 'Treasury',
    notes: 'planted-note-text',
  },
  {
    name: 'Bank Oddingley',
    password: PASSWORDS.strong,
    username: 'hesketh',
    uri: 'https://oddingley.example',
    folder: 'Treasury/Lenders',
    totp: 'JBSWY3DPEHPK3PXP',
  },
  {
    name: 'Wiki Marrowby',
    password: PASSWORDS.common,
    username: 'tindall',
    uri: 'http://marrowby.example',
    folder: 'Workshop',
  },
  { name: 'Memo Saltcote', folder: 'Workshop' },
  { name: 'Card Thackeray', card: CARDS.exposed },
];

export const CARD_FILE = [
  'customer_id,card_number,expiry,cvv',
  `CUS-Ashgrove,${CARDS.exposed},09/2099,`,
  `CUS-Birkdale,${CARDS.clean},09/2099,7391`,
  `CUS-Corfield,${CARDS.expired},01/2020,`,
  'CUS-Dunmarrow,************4242,09/2099,',
].join('\n');

const ADDRESS_FILE = [
  'email',
  EXPOSED_ADDRESS,
  'perpetua@quillmere.example',
  EXPOSED_ADDRESS,
  'not an address',
].join('\n');

/** A Bitwarden export. */
export function vaultFile(logins: Login[]): string {
  const folders = [...new Set(logins.flatMap(({ folder }) => folder ?? []))].map((name) => ({
    id: name,
    name,
  }));
  const items = logins.map(({ name, password, username, uri, folder, totp, notes, card }) => ({
    id: `id-${name}`,
    name,
    folderId: folder,
    notes,
    ...(card
      ? { type: 3, card: { number: card, code: '7391', expMonth: '9', expYear: '2099' } }
      : { type: 1, login: { username, password, totp, uris: uri ? [{ uri }] : [] } }),
  }));
  return JSON.stringify({ encrypted: false, folders, items });
}

const INPUTS = { vault: vaultFile(LOGINS), cards: CARD_FILE, emails: ADDRESS_FILE };

/** One engine and sandbox for a test file. Each audit is a source of its own unless it names one. */
export function reportBench(sandbox: SandboxOptions = {}) {
  let h: Awaited<ReturnType<typeof harness>>;
  let root = '';
  let count = 0;
  beforeAll(async () => {
    h = await harness({ sandbox: { data: DATA, ...sandbox } });
    root = mkdtempSync(join(tmpdir(), 'reports-'));
  });
  afterAll(async () => {
    await h[Symbol.asyncDispose]();
    rmSync(root, { recursive: true });
  });
  const folder = () => mkdtempSync(join(root, 'out-'));
  return {
    get h() {
      return h;
    },
    folder,
    async audit(kind: AuditKind, content = INPUTS[kind], choices: Choices = {}) {
      const path = h.file(`Wrenfield.${kind === 'vault' ? 'json' : 'csv'}`, content);
      const draft = await h.engine.open({ kind, files: [{ path }] }, h.access);
      return (await draft.run({ series: `Wrenfield ${++count}`, ...choices })).id;
    },
    async write(format: ReportFormat, options: ReportOptions, dataKey = h.access.dataKey) {
      const path = join(folder(), `report.${format}`);
      await writeReport(h.engine, options, format, { path, overwrite: false }, dataKey);
      return path;
    },
  };
}
