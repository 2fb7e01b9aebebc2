/** An exposure as the service describes it. Every text in it is the service's, and untrusted. */
export interface Exposure {
  id: string;
  title: string;
  entries: number | null;
  /** 31 December may stand for a year, and the first of a month for that month. */
  date: string | null;
  category: string;
  source: string;
  passwordType: string;
  exposedData: string[];
  dateAdded: string | null;
  /** These lead to criminal sites: show them as text that does not open. */
  sourceURLs: string[];
  domainsAffected: number | null;
  sourceFileCount: number | null;
}

/** ISO 8601 dates or date-times. */
export interface DateRange {
  since?: string;
  until?: string;
}
