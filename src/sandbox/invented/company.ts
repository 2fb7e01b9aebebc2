// Larkfield Coffee, its staff and all that befell them are invented. The sample files are written to match.
import type { DomainSubscription } from '../../core/sources/service/client/service.ts';
import type { ExposureName } from './exposures.ts';

export const STAFF = {
  owner: 'helen.ashworth@larkfield.example',
  finance: 'priya.raman@larkfield.example',
  accounts: 'accounts@larkfield.example',
  it: 'tomasz.wolny@larkfield.example',
  admin: 'it-admin@larkfield.example',
  marketing: 'chloe.okafor@larkfield.example',
  social: 'social@larkfield.example',
  people: 'marta.ferreira@larkfield.example',
  dispatch: 'dispatch@larkfield-roastery.example',
  roaster: 'daniel.brandt@larkfield-roastery.example',
  shop: 'orders@larkfieldshop.example',
  sales: 'owen.pryce@larkfieldshop.example',
  // Nobody can hold these: Gmail allows no underscore.
  marketingAtHome: 'invented_chloe@gmail.com',
  roasterAtHome: 'invented_daniel@gmail.com',
} as const;

export const EXPOSED_ADDRESSES: Record<string, ExposureName[]> = {
  [STAFF.owner]: ['hotels', 'broker'],
  [STAFF.finance]: ['stealer', 'invoices', 'broker'],
  [STAFF.accounts]: ['invoices'],
  [STAFF.marketing]: ['newsletters', 'design', 'recentCombolist'],
  [STAFF.people]: ['jobs', 'withdrawn'],
  [STAFF.dispatch]: ['parcels', 'packaging', 'recentCombolist'],
  [STAFF.sales]: ['phishing'],
  [STAFF.marketingAtHome]: ['olderStealer', 'design', 'combolist'],
  [STAFF.roasterAtHome]: ['forum', 'combolist', 'paste'],
  'amara.nwosu@larkfield.example': ['courses'],
  'callum.reid@larkfield.example': ['broker', 'hotels'],
  'ines.duarte@larkfieldshop.example': ['recentCombolist'],
  'yusuf.demir@larkfield-roastery.example': ['courses', 'combolist'],
};

/** Passwords, with how many exposures each was seen in. Zero is a password known only from cracking lists. */
export const KNOWN_PASSWORDS: Record<string, number> = {
  '123456': 48_211,
  password: 39_764,
  '123456789': 31_090,
  '12345678': 27_482,
  qwerty: 24_655,
  '111111': 19_873,
  abc123: 17_240,
  password1: 15_918,
  iloveyou: 12_306,
  admin: 11_752,
  password123: 9841,
  letmein: 8467,
  monkey: 7935,
  dragon: 7588,
  Password1: 6120,
  'P@ssw0rd': 4476,
  Welcome1: 2913,
  hunter2: 684,
  'Summer2024!': 212,
  'correct horse battery staple': 57,
  'Espresso#1': 34,
  flatwhite22: 9,
  'Dispatch2021!': 2,
  'Marigold&Tiffin83': 1,
  'Tr0ub4dor&3': 0,
  'Arabica123!': 0,
  Cappuccino7: 0,
  Warehouse01: 0,
};

/** The company's monitored domains. The shop's is left out, so that the samples have one that is not. */
export const MONITORED_DOMAINS: DomainSubscription[] = [
  ['larkfield.example', 'head-office'],
  ['larkfield-roastery.example', 'roastery'],
  ['larkfield-wholesale.example', 'roastery'],
  ['larkfield-events.example', 'marketing'],
  ['larkfieldcoffee.example', 'head-office'],
].map(([domain = '', customData = '']) => ({
  domain,
  customData,
  webhookID: `webhook-${customData}`,
  webhookURL: `https://alerts.larkfield.example/hooks/${customData}?token=invented-webhook-token`,
}));
