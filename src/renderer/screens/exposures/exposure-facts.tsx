import type { ReactNode } from 'react';
import {
  EXPOSURE_DATE_CAVEAT,
  exposureDate,
  isListedBreach,
  type Exposure,
} from '../../../shared/exposures.ts';
import { formatCount, formatDay } from '../../../shared/format.ts';
import { SITE_LIST_WORDS } from '../../../shared/site-lists.ts';
import { describeAge } from '../../components/age.ts';
import { Facts } from '../../components/page.tsx';

function count(value: number | null): string {
  return value === null ? 'Unknown' : formatCount(value);
}

export function ExposureFacts({
  record,
  fetchedAt,
}: {
  record: Exposure;
  fetchedAt: string | null;
}): ReactNode {
  const date = exposureDate(record.date);
  const isListed = isListedBreach(record.id);
  return (
    <div className="stack tight">
      <Facts
        facts={{
          Date: date.text,
          Category: record.category,
          Source: isListed ? SITE_LIST_WORDS.breaches.credit : record.source,
          'Exposed data': record.exposedData.join(', '),
          'Password type': record.passwordType,
          Records: count(record.entries),
          Domains: !isListed && count(record.domainsAffected),
          'Source files': !isListed && count(record.sourceFileCount),
          [`Added to the ${isListed ? 'list' : 'service'}`]: record.dateAdded && formatDay(record.dateAdded),
          Fetched: fetchedAt && describeAge(fetchedAt),
          ID: <code>{record.id}</code>,
        }}
      />
      {date.earliest !== date.latest && <small>{EXPOSURE_DATE_CAVEAT}</small>}
      {record.sourceURLs.length > 0 && (
        <>
          <small>Where it was found. These may be criminal sites, so they do not open.</small>
          <ul>
            {record.sourceURLs.map((url, index) => (
              <li key={index}>
                <code>{url}</code>
              </li>
            ))}
          </ul>
        </>
      )}
    </div>
  );
}
