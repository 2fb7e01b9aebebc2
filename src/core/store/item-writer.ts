import { findingsToBits, type Finding } from '../../shared/findings.ts';
import type { CardFacts } from '../../shared/items.ts';
import type { Commonness, Weakness } from '../../shared/passwords.ts';
import type { SourceId } from '../../shared/source-use.ts';
import { isMatch, type Verdict } from '../../shared/verdicts.ts';
import { carriedWriter, type Carried } from './carried.ts';
import type { Db } from './database.ts';
import { itemId, VERDICT_CODE, type ItemRow } from './item-rows.ts';

export interface Strength {
  strength: number | null;
  weakness: Weakness | null;
}

export interface NewPassword extends Strength {
  /** `THRESHOLDS` as bits. */
  meets: number;
  reuseGroup: number | null;
  similarGroup: number | null;
}

/** What is known of an item when it is first saved. */
export interface NewItem extends Pick<
  ItemRow,
  'number' | 'file' | 'row' | 'kind' | 'label' | 'reason' | 'fingerprint' | 'key'
> {
  sheet?: string | null;
  line?: number | null;
  verdict: Verdict;
  findings: Finding[];
  guess?: ItemRow['guess'];
  password?: NewPassword;
  card?: Omit<CardFacts, 'coincidence' | 'expiry'>;
}

export interface Answer {
  verdict: Exclude<Verdict, 'not-found'>;
  /** Who gave the verdict. */
  source: SourceId | null;
  answeredBy: SourceId[];
  commonness?: Commonness;
  coincidence?: number;
  exposureIds?: string[];
}

export interface ItemWriter {
  /** Cards that await a look-up go through `pendingCardWriter` instead. */
  insert(item: NewItem, pending: boolean): void;
  addFinding(item: number, finding: Finding): void;
  setStrength(item: number, strength: Strength): void;
  /** `pending` while another source has still to answer. */
  answer(item: number, answer: Answer, pending: boolean): void;
  /** Takes effect at `applyAnswers`, as the next does. */
  answerNotFound(item: number, answeredBy: SourceId[]): void;
  /** The cards of this look-up that got no `answer` had no match. */
  answerCardLookup(lookup: number, answeredBy: SourceId[]): void;
}

/** `carriedOf` is asked only about an item that is given a match. */
export function itemWriter(db: Db, audit: number, carriedOf?: (item: number) => Carried): ItemWriter {
  const carry = carriedWriter(db, audit);
  const id = itemId('?', String(audit));
  const columns = `file, row, sheet, line, kind, label, verdict, reason, guess, pending, findings, fingerprint, key,
    strength, weakness, meets, reuse_group, similar_group, brand, last4, reference, full_number`;
  // A failure undoes the caller's whole transaction, so the statement needs no journal of its own.
  const insert = db.prepare(
    `INSERT OR FAIL INTO items (id, ${columns}) VALUES (${id}, ${columns.replace(/\w+/g, '?')})`,
  );
  const addFinding = db.prepare(`UPDATE items SET findings = findings | ? WHERE id = ${id}`);
  const setStrength = db.prepare(`UPDATE items SET strength = ?, weakness = ? WHERE id = ${id}`);
  const answer = db.prepare(`
    UPDATE items SET verdict = ?, source = ?, found_at = NULL, answered_by = ?, commonness = ?, coincidence = ?,
      pending = ?, reason = iif(?, reason, NULL), card_lookup = NULL
    WHERE id = ${id}`);
  const linkExposure = db.prepare('INSERT OR IGNORE INTO item_exposures VALUES (?, ?, ?)');
  const answerNotFound = db.prepare('INSERT INTO items_not_found VALUES (?, ?, ?)');
  const answerCardLookup = db.prepare('INSERT OR IGNORE INTO card_answers VALUES (?, ?, ?)');

  return {
    insert(item, pending) {
      const { card, password } = item;
      insert.run(
        item.number,
        item.file,
        item.row,
        item.sheet,
        item.line,
        item.kind,
        item.label,
        VERDICT_CODE[item.verdict],
        item.reason,
        item.guess,
        Number(pending),
        findingsToBits(item.findings),
        item.fingerprint,
        item.key,
        password?.strength,
        password?.weakness,
        password?.meets,
        password?.reuseGroup,
        password?.similarGroup,
        card?.brand,
        card?.last4,
        card?.reference,
        card && Number(card.full),
      );
    },
    addFinding: (item, finding) => void addFinding.run(findingsToBits([finding]), item),
    setStrength: (item, { strength, weakness }) => void setStrength.run(strength, weakness, item),
    answer(item, { verdict, source, answeredBy, commonness, coincidence, exposureIds = [] }, pending) {
      const waits = Number(pending);
      answer.run(
        VERDICT_CODE[verdict],
        source,
        answeredBy.join(' '),
        commonness,
        coincidence,
        waits,
        waits,
        item,
      );
      if (carriedOf && isMatch(verdict)) carry(item, carriedOf(item));
      for (const exposure of exposureIds) linkExposure.run(audit, item, exposure);
    },
    answerNotFound: (item, answeredBy) => void answerNotFound.run(audit, item, answeredBy.join(' ')),
    answerCardLookup: (lookup, answeredBy) => void answerCardLookup.run(audit, lookup, answeredBy.join(' ')),
  };
}
