import { describe, expect, test } from 'vitest';
import { readAddresses, readCandidates, readCards, readDomainPage, readExposure } from './replies.ts';
import { prefixOf, sha256 } from './testing/rig.ts';

const json = JSON.stringify;
const HASH = sha256('password');
const ANN = sha256('ann@firm.example');
const BOB = sha256('bob@firm.example');

const candidates = (list: unknown) => readCandidates(json({ candidates: list }), prefixOf('password'));
const cards = (list: unknown, raw = false) => readCards(json({ cardsFound: list }), '62055000', raw).cards;
const addresses = (list: unknown, details = false) => readAddresses(json(list), [ANN, BOB], details);

test.each([
  '',
  '<html>',
  '{}',
  'null',
  '"ok"',
  '[null]',
  '{"candidates":[',
  '{"error":"x"}',
  '{"error":"x","candidates":[],"cardsFound":[],"count":0}',
  '{"errors":[{"code":7}],"candidates":[],"cardsFound":[],"domains":[]}',
  '{"title":"Oops"}',
])('no reader accepts %j', (body) => {
  expect(() => readCandidates(body, prefixOf('password'))).toThrow(Error);
  expect(() => readCards(body, '62055000', false)).toThrow(Error);
  expect(() => readAddresses(body, [ANN], false)).toThrow(Error);
  expect(() => readDomainPage(body, false)).toThrow(Error);
  expect(() => readExposure(body, 'e1')).toThrow(Error);
});

describe('candidates', () => {
  test('may be empty, and may follow a byte-order mark', () => {
    expect(readCandidates('\uFEFF{"candidates":[]}', prefixOf('password'))).toEqual([]);
  });

  test('match in upper case, and are revealed unless the reply says false', () => {
    expect(candidates([{ sha256: HASH.toUpperCase(), md5: 'x' }])).toEqual([
      { sha256: HASH, revealedInExposure: true, exposureCount: 0 },
    ]);
    expect(candidates([{ sha256: HASH, revealedInExposure: false }])[0].revealedInExposure).toBe(false);
  });

  test('take the worse of a repeated hash', () => {
    const worse = { sha256: HASH, revealedInExposure: true, exposureCount: 4 };
    const milder = { sha256: HASH, revealedInExposure: false, exposureCount: 0 };
    expect(candidates([worse, milder])).toEqual([worse]);
    expect(candidates([milder, worse])).toEqual([worse]);
  });

  test.each([{ md5: 'x' }, { sha256: HASH.slice(0, 40) }, { sha256: ANN }, HASH, null])(
    'are spoilt by %j',
    (bad) => {
      expect(() => candidates([{ sha256: HASH }, bad])).toThrow('malformed');
    },
  );
});

describe('cards', () => {
  test('keep every digit of an unquoted number', () => {
    const body = '{"cardsFound":[{"cardNumber":6205500000000000004,"exposures":[{"exposureID":"e1"},"e2"]}]}';
    expect(readCards(body, '62055000', false).cards).toEqual([
      { cardNumber: '6205500000000000004', exposureIds: ['e1', 'e2'] },
    ]);
    expect(readCards('{"cardsFound":[{"cardNumber":6.2055e15}]}', '62055000', false).isWhole).toBe(false);
  });

  test('still match with separators or without exposures', () => {
    expect(cards([{ cardNumber: '6205 5000-0000 0001' }])).toEqual([
      { cardNumber: '6205500000000001', exposureIds: [] },
    ]);
  });

  test('carry source text only when it was asked for', () => {
    const list = [
      { cardNumber: '6205500000000001', rawMatchSource: 'outer' },
      { cardNumber: '6205500000000002', exposures: [{ exposureID: 'e1', rawMatchSource: 'inner' }] },
    ];
    expect(json(cards(list))).not.toMatch(/outer|inner/);
    expect(cards(list, true).map((card) => card.rawMatchSource)).toEqual(['outer', 'inner']);
  });

  test.each([undefined, '62055000****0001', '62055000', '4111111111111111'])(
    'are not whole with %j, and keep the rest',
    (cardNumber) => {
      const body = json({ cardsFound: [{ cardNumber: '6205500000000001' }, { cardNumber }] });
      expect(readCards(body, '62055000', false)).toEqual({
        cards: [{ cardNumber: '6205500000000001', exposureIds: [] }],
        isWhole: false,
      });
    },
  );
});

describe('addresses', () => {
  test('are matched by hash or name, in any case and order, and merged', () => {
    const answers = addresses([
      { username: BOB.toUpperCase(), count: 0 },
      { usernameHash: sha256('stranger@firm.example'), exposures: ['e9'] },
      { usernameHash: ANN.toUpperCase(), exposures: ['e1', { id: 'e2' }] },
      { username: 'Ann@Firm.example', exposures: [{ exposureID: 'e3' }, 'e1'] },
      { usernameHash: ANN, count: 0, exposures: [] },
    ]);
    expect(Object.fromEntries(answers)).toEqual({
      [ANN]: { exposureIds: ['e1', 'e2', 'e3'] },
      [BOB]: { exposureIds: [] },
    });
  });

  test('have no answer when left out, or when counted exposures are not listed', () => {
    expect(addresses([{ usernameHash: ANN, count: 2, exposures: [] }]).size).toBe(0);
    expect(addresses([{ usernameHash: ANN, count: 0, error: 'Timed out' }]).size).toBe(0);
  });

  test('give records only for exposures that came with one', () => {
    const answer = addresses(
      [{ usernameHash: ANN, exposures: [{ id: 'e1', title: 'a.example' }, { id: 'e2' }] }],
      true,
    );
    expect(answer.get(ANN)).toMatchObject({ exposureIds: ['e1', 'e2'], exposures: [{ title: 'a.example' }] });
  });

  test.each([{ exposures: [] }, { usernameHash: ANN }, { usernameHash: ANN, exposures: [{}] }])(
    'are spoilt by %j',
    (bad) => {
      expect(() => addresses([bad])).toThrow('malformed');
    },
  );
});

test('an exposure may lack fields and hold values outside the lists, but must be the one asked for', () => {
  const record = {
    id: 'e1',
    category: 'Music',
    date: null,
    dateAdded: 'yesterday',
    exposedData: ['Emails', 7],
    more: 1,
  };
  expect(readExposure(json(record), 'e1')).toEqual({
    id: 'e1',
    title: 'Untitled exposure',
    entries: null,
    date: null,
    category: 'Music',
    source: 'Unspecified',
    passwordType: 'Unspecified',
    exposedData: ['Emails'],
    dateAdded: null,
    sourceURLs: [],
    domainsAffected: null,
    sourceFileCount: null,
  });
  expect(readExposure(json({ title: 'a.example', date: null }), 'e1').id).toBe('e1');
  expect(() => readExposure(json(record), 'e2')).toThrow('malformed');
});

test('domains may be strings, a null token ends the listing, and webhooks come only when asked for', () => {
  const body = json({
    count: 2,
    domains: ['a.example', { domain: 'b.example', webhookURL: 'u' }],
    pagingToken: null,
  });
  expect(readDomainPage(body, false)).toEqual({
    count: 2,
    domains: [{ domain: 'a.example' }, { domain: 'b.example' }],
  });
  expect(readDomainPage(body, true).domains[1].webhookURL).toBe('u');
  expect(() => readDomainPage(json({ domains: [], pagingToken: 2 }), false)).toThrow('malformed');
});
