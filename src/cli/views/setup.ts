import { describeDueDays } from '../../shared/deadlines.ts';
import { ENZOIC } from '../../shared/enzoic.ts';
import { counted, formatCount } from '../../shared/format.ts';
import {
  describeUsage,
  KEY_FILE_COST,
  MEMORY_KEY_COST,
  type AccessStatus,
  type ConnectionTest,
  type Settings,
} from '../../shared/settings.ts';
import { bullets, facts, paragraph, section, type Lines } from '../terminal/layout.ts';

/** What `status` reports. It holds no secret. */
export interface Setup extends AccessStatus {
  version: string;
  workspace: string;
  dataFolder: string;
  signerFingerprint: string | null;
  corpusPath: string | null;
  pwned: boolean;
  audits: number;
  incomplete: number;
  requestsThisMonth: number | null;
  connection: ConnectionTest | null;
}

const ORIGINS = {
  environment: 'From the environment',
  keychain: 'In the keychain',
  memory: 'In memory only',
};
const KEYCHAIN_STATES = {
  available: 'Available',
  locked: 'Locked',
  missing: 'None is available',
  unused: 'Not needed',
};

export function connectionSentence({ baseUrl, demo, milliseconds }: ConnectionTest): string {
  const caution = demo ? ' It is the sandbox, so audits against it are a DEMO.' : '';
  return `${baseUrl} accepted the credentials in ${formatCount(Math.round(milliseconds))} ms.${caution}`;
}

export function* setupLines(setup: Setup): Generator<string> {
  const { credentials, incomplete, connection } = setup;
  yield* paragraph(`Exposure Audit ${setup.version}`, { style: 'bold' });
  yield* facts([
    ['Workspace', setup.workspace],
    ['Service', setup.baseUrl ?? 'Not set'],
    ['Credentials', credentials ? ORIGINS[credentials] : 'Not set'],
    ['Connection', connection && connectionSentence(connection)],
    ['This month', describeUsage(setup.requestsThisMonth)],
    ['Keychain', KEYCHAIN_STATES[setup.keychain]],
    ['Data key', ORIGINS[setup.dataKey]],
    ['Key file', setup.keyFile],
    ['Pack signer', setup.signerFingerprint],
    ['Data folder', setup.dataFolder],
    ['Corpus', setup.corpusPath ?? 'None'],
    ['Pwned Passwords', setup.pwned ? 'On' : 'Off'],
    [
      'Audits',
      formatCount(setup.audits) + (incomplete > 0 ? `, of which ${formatCount(incomplete)} incomplete` : ''),
    ],
  ]);
  const notes = [
    !credentials &&
      `${setup.pwned ? 'Addresses and cards are not looked up' : 'Nothing is sent'} until an address and credentials are set, with "exposure-audit login" or in the environment.`,
    !credentials &&
      !setup.pwned &&
      'Passwords can be checked with no account: "exposure-audit settings --pwned".',
    !credentials && `${ENZOIC.note} "exposure-audit login --enzoic" uses its address.`,
    setup.keyFile !== null && `The database key is in the key file. ${KEY_FILE_COST}`,
    setup.dataKey === 'memory' && `${MEMORY_KEY_COST} Unlock a keychain, or set EXPOSURE_AUDIT_DATA_KEY.`,
  ];
  yield* section('Notes', bullets(notes.filter((note) => note !== false)));
}

export function settingsLines(settings: Settings): Lines {
  const { retentionDays } = settings;
  return facts([
    ['Organisation', settings.organisation || 'Not set'],
    ['Preparer', settings.preparer || 'Not set'],
    ['Marking', settings.marking || 'None'],
    ['Corpus', settings.corpusPath ?? 'None'],
    ['Pwned Passwords', settings.pwned ? 'On' : 'Off'],
    ['Deadlines', describeDueDays(settings.dueDays)],
    ['Retention', retentionDays === null ? 'Audits are kept until deleted' : counted(retentionDays, 'day')],
    [
      'Re-checks',
      settings.recheckMaxRequests
        ? `At most ${counted(settings.recheckMaxRequests, 'request')} a round`
        : 'No limit on requests',
    ],
    ['Concurrency', `${counted(settings.concurrency, 'look-up')} at a time`],
  ]);
}
