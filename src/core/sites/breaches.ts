// Records which listed breaches concern an audit's entries. Whether each counts is for the tasks to work out.
import { LISTED_BREACH, UNVERIFIED_BREACH, type Exposure } from '../../shared/exposures.ts';
import { BREACH_SOURCE, breachList, hasCopy, type SiteListStatus } from '../../shared/site-lists.ts';
import { scrubCardNumbers } from '../scrub.ts';
import type { StoredAudit } from '../store/audits.ts';
import { inTransaction, type Store } from '../store/database.ts';
import { readLogins } from '../store/entries.ts';
import { cacheExposure } from '../store/exposures.ts';
import { breachWriter, type LaterCheck } from '../store/site-breaches.ts';
import { contentsOf, type Breach } from './copies.ts';
import { domainsOf, listedFor } from './matching.ts';

function asExposure({ name, title, date, added, records, data, isVerified }: Breach): Exposure {
  return {
    id: LISTED_BREACH + name,
    title: scrubCardNumbers(title),
    entries: records,
    date,
    category: isVerified ? 'Breach of the site' : UNVERIFIED_BREACH,
    source: BREACH_SOURCE,
    passwordType: '',
    exposedData: data,
    dateAdded: added,
    sourceURLs: [],
    domainsAffected: null,
    sourceFileCount: null,
  };
}

/** Gives a function that tells whether it found any that the audit did not have. */
export function breachRecorder(
  { db, folder }: Store,
  lists: SiteListStatus[],
): (audit: StoredAudit, later?: LaterCheck) => boolean {
  const list = breachList(lists);
  if (!hasCopy(list)) return () => false;
  const byDomain = Map.groupBy(contentsOf(folder, 'breaches'), ({ domain }) => domain);

  return (audit, later) =>
    inTransaction(db, () => {
      const write = breachWriter(db, audit.number, later);
      const records = new Map<Breach, Exposure>();
      let isNews = false;
      for (const { row, sites } of readLogins(db, audit.number)) {
        for (const breach of sites.flatMap((site) => listedFor(byDomain, domainsOf(site))).flat()) {
          const record = records.get(breach) ?? asExposure(breach);
          records.set(breach, record);
          isNews = write(row, record.id) || isNews;
        }
      }
      for (const record of records.values())
        cacheExposure(db, audit.demo, record.id, { record, fetchedAt: list.date, service: BREACH_SOURCE });
      return isNews;
    });
}
