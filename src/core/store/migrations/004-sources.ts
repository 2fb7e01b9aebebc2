import type { Database } from 'better-sqlite3';

interface Facts {
  kind: 'vault' | 'cards' | 'emails';
  service: string | null;
  firstService: string | null;
  corpus: { name: string; estimatedHashes: number } | null;
  sent: object;
  sourceNotices: { code: string }[];
}

/**
 * Records which sources each audit asked and which answered each item, and gives seals a version. An item with no
 * `answered_by` was answered by its `source` alone, so only passwords are rewritten.
 */
export function recordSources(db: Database): void {
  db.exec(`
    ALTER TABLE items ADD COLUMN answered_by TEXT;
    ALTER TABLE card_answers ADD COLUMN answered_by TEXT NOT NULL DEFAULT 'service';
    ALTER TABLE sealed_lookups ADD COLUMN version INTEGER NOT NULL DEFAULT 1`);
  const ofAudit = 'id > (:number << 32) AND id <= (:number << 32) + 0xffffffff';
  const kindsAnswered = db
    .prepare(`SELECT DISTINCT kind FROM items WHERE ${ofAudit} AND source = :id`)
    .pluck();
  const setAnsweredBy = db.prepare(`
    UPDATE items SET answered_by = :answeredBy WHERE ${ofAudit} AND kind = 'password' AND source = :id AND pending = 0`);
  const save = db.prepare('UPDATE audits SET facts = ? WHERE number = ?');

  const audits = db.prepare<[], { number: number; facts: string }>('SELECT number, facts FROM audits').all();
  for (const { number, facts } of audits) {
    const { service, firstService, corpus, ...others } = JSON.parse(facts) as Facts;
    const isVault = others.kind === 'vault';
    const sources: object[] = [];
    const add = (id: string, location: string | null, answered: unknown[], more?: object): void =>
      void sources.push({
        id,
        location,
        answered,
        fromStart: id !== 'service' || location === firstService,
        ...more,
      });

    if (isVault) add('built-in', null, kindsAnswered.all({ number, id: 'built-in' }));
    if (corpus) add('corpus', corpus.name, ['password'], { estimatedHashes: corpus.estimatedHashes });
    const answered = isVault
      ? kindsAnswered.all({ number, id: 'service' })
      : [others.kind === 'cards' ? 'card' : 'email'];
    const hadAnother = others.sourceNotices.some(({ code }) => code === 'service-changed');
    if (firstService && firstService !== service) add('service', firstService, hadAnother ? answered : []);
    // With no item to its name, the service can only have answered passwords that the built-in list holds.
    if (service) add('service', service, answered.length > 0 ? answered : ['password']);
    const sent = { ...others.sent, pwnedPrefixes: 0 };
    save.run(JSON.stringify({ ...others, sent, sources, sourceOptions: {} }), number);

    if (!isVault) continue;
    // The service was asked only about what the corpus had missed, unless the corpus was at fault.
    const hadGap = others.sourceNotices.some(
      ({ code }) => code.startsWith('corpus-') && code !== 'corpus-small',
    );
    const last = [corpus && !(service && hadGap) && 'corpus', service && 'service'].filter(Boolean).join(' ');
    setAnsweredBy.run({ number, id: 'built-in', answeredBy: `built-in ${last}`.trim() });
    if (corpus && service) setAnsweredBy.run({ number, id: 'service', answeredBy: last });
  }
}
