// How the report on each kind of audit differs from the others.
import type { AuditKind } from '../../shared/verdicts.ts';
import { CARD_CONTROLS } from './controls/card-controls.ts';
import type { Control } from './controls/control.ts';
import { PASSWORD_CONTROLS } from './controls/password-controls.ts';

export interface ReportKind {
  title: string;
  /** Heads the column of labels in the workbook. */
  label: string;
  /** Follows the number of its matches outside any entry, for one and for many. */
  matched: [one: string, many: string];
  /** Page one's chart beside that of priorities. */
  chart: 'findings' | 'brands' | 'domains';
  controls: Control[];
  /** The CSV columns that not every kind has. `last` ones come after those of the first release. */
  columns: { own: readonly string[]; last: readonly ('priority' | 'why' | 'first_seen')[] };
  /** Sentences for the method, on what was stored and what was looked up. */
  method: string[];
  /** How rows and items relate, where they are not the same. */
  rows?: string;
  /** Why a row would have no item. */
  rowWithoutItem: string;
}

const NO_RESULT = 'The row was read, but no result was saved for it.';
const LAST_OF_A_LIST = ['priority', 'why', 'first_seen'] as const;

export const REPORT_KINDS: Record<AuditKind, ReportKind> = {
  vault: {
    title: 'Password vault audit',
    label: 'Entry',
    matched: ['address that these entries use is exposed', 'addresses that these entries use are exposed'],
    chart: 'findings',
    controls: [...PASSWORD_CONTROLS, ...CARD_CONTROLS].map((control) => ({
      ...control,
      cannotShow: [control.cannotShow, control.cannotShowOfVault].join(' ').trim(),
    })),
    columns: {
      own: [
        'rank',
        'priority',
        'username',
        'site',
        'folder',
        'owner',
        'critical',
        'in_scope',
        'date_range',
        'strength',
        'related_exposures',
        'control_exceptions',
        'why',
      ],
      last: [],
    },
    method: [
      'No password, full card number or security code was stored, and neither they nor their hashes are in this report.',
      'Entries are ranked by the evidence against them. The trash, old passwords and custom fields are not looked up.',
    ],
    rows: 'A row is an entry, and takes the worst verdict of its password and card. An address is counted once, however many entries use it.',
    rowWithoutItem: NO_RESULT,
  },
  cards: {
    title: 'Payment card audit',
    label: 'Merchant ID',
    matched: ['card has a match', 'cards have a match'],
    chart: 'brands',
    controls: CARD_CONTROLS.filter(({ vaultOnly }) => !vaultOnly),
    columns: { own: ['second_id', 'control_exceptions'], last: LAST_OF_A_LIST },
    method: [
      'No full card number or security code was stored, and neither they nor their hashes are in this report.',
    ],
    rowWithoutItem: NO_RESULT,
  },
  emails: {
    title: 'Email address audit',
    label: 'Address',
    matched: ['address is exposed', 'addresses are exposed'],
    chart: 'domains',
    controls: [],
    columns: { own: ['date_range'], last: LAST_OF_A_LIST },
    method: [],
    rowWithoutItem: 'The row repeats an address, which is counted at its first row.',
  },
};
