import { hash } from 'node:crypto';
import { addDays, dayOf } from '../../shared/days.ts';
import type { Exposure } from '../../shared/exposures.ts';

type Facts = [
  title: string,
  date: string | null,
  added: string,
  entries: number,
  category: string,
  source: string,
  passwordType: string,
  exposedData: string,
];

const LOGINS = 'Emails, Passwords';
const STOLEN = 'Emails, Passwords, Usernames, Website Activity';
const CARDS = 'Payment Cards, Names, Physical Addresses';

/**
 * One malware log and one dump of cards keep their age, so that the samples always have something pressing. Both are
 * older than the samples' first audit.
 */
const daysAgo = (days: number): string => addDays(dayOf(new Date()), -days);
const [INFECTED, LOG_ADDED, DUMP_ADDED] = [daysAgo(103), daysAgo(100), daysAgo(95)];

// oxfmt-ignore
const FACTS = {
  stealer: [`Unknown source (${LOG_ADDED})`, `${INFECTED}T21:14:52`, LOG_ADDED, 2_184_406, 'Malware', 'Messaging Services', 'Cleartext', STOLEN],
  olderStealer: ['Unknown source (2024-06-18)', '2024-06-01', '2024-06-18', 731_950, 'Malware', 'Dark Web Markets', 'Cleartext', STOLEN],
  phishing: ['Unknown source (2025-03-27)', '2025-03-24T08:41:07', '2025-03-27', 4312, 'Malware', 'Honeypots', 'Cleartext', LOGINS],
  combolist: ['Unknown source (2023-02-14)', null, '2023-02-14', 412_608_771, 'Combolist', 'File Sharing Sites', 'Cleartext', LOGINS],
  recentCombolist: ['Unknown source (2025-07-22)', null, '2025-07-22', 58_340_112, 'Combolist', 'Cybercrime Forums', 'Cleartext', LOGINS],
  paste: ['Unknown source (2022-11-03)', '2022-11-03T02:17:45', '2022-11-03', 1876, 'Unspecified', 'Pastes', 'Cleartext', LOGINS],
  parcels: ['parcelwren.example', '2025-05-12T03:20:00', '2025-06-02', 3_905_218, 'Transportation and Warehousing', 'Cybercrime Forums', 'Cleartext', `${LOGINS}, Physical Addresses, Phone Numbers`],
  newsletters: ['mailheron.example', '2025-02-01', '2025-04-15', 12_470_663, 'Information', 'Dark Web Markets', 'SHA1', `${LOGINS}, Names`],
  invoices: ['tallybrook.example', '2024-09-17T16:05:00', '2024-11-08', 864_029, 'Finance and Insurance', 'Private Sources', 'BCrypt', `${LOGINS}, Names, Phone Numbers`],
  design: ['pixelloom.example', '2021-12-31', '2022-03-21', 47_118_540, 'Information', 'Cybercrime Forums', 'BCrypt', `${LOGINS}, Usernames`],
  jobs: ['hirefinch.example', '2023-08-01', '2023-10-30', 6_220_487, 'Administrative and Support and Waste Management and Remediation Services', 'File Sharing Sites', 'MD5', `${LOGINS}, Names, Phone Numbers`],
  packaging: ['boxandtwine.example', '2024-03-09T11:32:00', '2024-04-02', 142_775, 'Wholesale Trade', 'Cybercrime Forums', 'MD5', `${LOGINS}, Physical Addresses`],
  forum: ['roastersforum.example', '2019-12-31', '2020-07-13', 88_301, 'Other Services', 'File Sharing Sites', 'MD5', `${LOGINS}, Usernames`],
  hotels: ['staywillow.example', '2022-05-01', '2022-09-19', 9_051_336, 'Accommodation and Food Services', 'Dark Web Markets', 'SHA256', `${LOGINS}, Names, Phone Numbers`],
  courses: ['coursemoth.example', '2020-10-22T19:48:00', '2021-01-11', 1_630_912, 'Educational Services', 'Unspecified', 'PBKDF2', `${LOGINS}, Names`],
  broker: ['leadlantern.example', '2024-12-31', '2025-01-20', 0, 'Professional, Scientific, and Technical Services', 'Private Sources', 'None', 'Emails, Names, Phone Numbers'],
  skimmer: ['gadgetgrove.example', '2025-08-01', '2025-09-16', 0, 'Retail Trade', 'Dark Web Markets', 'None', CARDS],
  tickets: ['stubhollow.example', '2024-11-23T22:10:00', '2025-01-07', 0, 'Arts, Entertainment, and Recreation', 'Cybercrime Forums', 'None', `${CARDS}, Emails`],
  cardDump: [`Unknown source (${DUMP_ADDED})`, null, DUMP_ADDED, 0, 'Unspecified', 'Messaging Services', 'None', CARDS],
} satisfies Record<string, Facts>;

/** `withdrawn` is named in replies but has no record, so its details answer 404. */
export type ExposureName = keyof typeof FACTS | 'withdrawn';

export function exposureId(name: ExposureName): string {
  return hash('sha256', `exposure ${name}`).slice(0, 24);
}

function instant(text: string): string {
  return text.includes('T') ? `${text}.000Z` : `${text}T00:00:00.000Z`;
}

export function inventedExposures(): Exposure[] {
  return Object.entries<Facts>(FACTS).map(([name, facts]) => {
    const [title, date, added, entries, category, source, passwordType, exposedData] = facts;
    return {
      id: exposureId(name as ExposureName),
      title,
      entries,
      date: date && instant(date),
      category,
      source,
      passwordType,
      exposedData: exposedData.split(', '),
      dateAdded: instant(`${added}T09:30:00`),
      sourceURLs: source === 'Pastes' ? ['https://pastes.example/raw/k3Vq81xT'] : [],
      domainsAffected: Math.round(entries ** 0.68),
      sourceFileCount: category === 'Malware' || category === 'Combolist' ? Math.ceil(entries ** 0.4) : 1,
    };
  });
}
