import { DAY_MS } from '../../../shared/days.ts';
import { stripSpreadsheetQuoting } from './card-text.ts';

/** A month, counted from January of year 0. */
type Month = number;

/** English, German, French, Spanish, Italian, Portuguese and Dutch. */
const MONTH_NAMES = [
  /^(?:jan|ene|gen)/,
  /^(?:feb|fev)/,
  /^(?:mar|mrz|maa|mrt)/,
  /^(?:apr|avr|abr)/,
  /^(?:may|mai|mag|mei)/,
  /^(?:jun|juin|giu)/,
  /^(?:jul|juil|lug)/,
  /^(?:aug|aou|ago)/,
  /^se[pt]/,
  /^(?:oct|okt|ott|out)/,
  /^nov/,
  /^(?:dec|dez|dic)/,
];
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
const MOST_REMEMBERED = 20_000;

interface Expiry {
  /** Such as 2027-03. */
  month: string | undefined;
  isExpired: boolean;
}

/** A card is good through its month. Text that can be read in several ways stands for the latest. */
function readExpiry(text: string, today: Date): Expiry {
  const latest = Math.max(...expiryReadings(text, today));
  if (latest < 0) return { month: undefined, isExpired: false };
  return {
    month: `${Math.floor(latest / 12)}-${String((latest % 12) + 1).padStart(2, '0')}`,
    isExpired: latest < today.getFullYear() * 12 + today.getMonth(),
  };
}

export function isExpired(text: string, today: Date): boolean {
  return readExpiry(text, today).isExpired;
}

/** `readExpiry` with a cache, for long lists, which hold few distinct dates. */
export function expiryReader(today: Date): (text: string) => Expiry {
  const known = new Map<string, Expiry>();
  return (text) => {
    let expiry = known.get(text);
    if (expiry === undefined) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      expiry = readExpiry(text, today);
      // A copy, since a slice would keep its whole chunk of the file in memory.
      known.set(structuredClone(text), expiry);
    }
    return expiry;
  };
}

/** Every month that the text may mean; none when it is not a date. */
function expiryReadings(text: string, today: Date): Month[] {
  const date = stripSpreadsheetQuoting(text)
    .replace(/^(\d{3,})\.0+$/, '$1')
    .replace(/[T ]\d{1,2}:\d\d.*$/, '')
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase();
  const numbers = date.match(/\d+/g) ?? [];
  const words = date.match(/[a-z]+/g) ?? [];
  if (words.length > 1) return [];
  const [word] = words;
  if (word === undefined) return numericReadings(numbers, today);

  const month = String(MONTH_NAMES.findIndex((name) => name.test(word)) + 1);
  const [first = '', second = ''] = numbers;
  // Both May-31 and 31-May are what a spreadsheet makes of 05/31.
  if (numbers.length === 1) return monthOf(first, month);
  if (numbers.length !== 2) return [];
  return first.length === 4
    ? dateReadings(first, month, second, today)
    : dateReadings(second, month, first, today);
}

function numericReadings(numbers: string[], today: Date): Month[] {
  const [first = '', second = '', third = ''] = numbers;
  if (numbers.length === 1) return unseparatedReadings(first, today);
  if (numbers.length === 2) {
    const usual = monthOf(second, first);
    return usual.length > 0 ? usual : monthOf(first, second);
  }
  if (numbers.length !== 3) return [];
  if (first.length === 4) return dateReadings(first, second, third, today);
  return [...dateReadings(third, first, second, today), ...dateReadings(third, second, first, today)];
}

function unseparatedReadings(digits: string, today: Date): Month[] {
  const cut = (at: number): string[] => [digits.slice(0, at), digits.slice(at)];
  if (digits.length === 3 || digits.length === 4) return numericReadings(cut(-2), today);
  if (/^\d{1,2}20\d\d$/.test(digits) && Number(digits.slice(0, -4)) <= 12)
    return numericReadings(cut(-4), today);
  if (digits.length === 6) return numericReadings(cut(4), today);
  if (digits.length === 8)
    return dateReadings(digits.slice(0, 4), digits.slice(4, 6), digits.slice(6), today);
  if (digits.length !== 5) return [];
  return expiryReadings(new Date(SPREADSHEET_EPOCH + Number(digits) * DAY_MS).toISOString(), today);
}

function dateReadings(year: string, month: string, day: string, today: Date): Month[] {
  const [written] = monthOf(year, month);
  if (written === undefined || Number(day) < 1 || Number(day) > 31) return [];
  const fullYear = Math.floor(written / 12);
  const isMonthEnd = new Date(Date.UTC(fullYear, Number(month), 0)).getUTCDate() === Number(day);
  // A spreadsheet takes 05/28 for 28 May of the year in which it is opened.
  const dayMayBeYear = !isMonthEnd || fullYear === today.getFullYear();
  return dayMayBeYear ? [written, ...monthOf(day, month)] : [written];
}

function monthOf(year: string, month: string): Month[] {
  if (month.length > 2 || Number(month) < 1 || Number(month) > 12) return [];
  // Spreadsheets put the two-digit years from 30 upwards in the 1900s.
  if (!/^(?:\d\d|20\d\d|19[3-9]\d)$/.test(year)) return [];
  return [(2000 + Number(year.slice(-2))) * 12 + Number(month) - 1];
}
