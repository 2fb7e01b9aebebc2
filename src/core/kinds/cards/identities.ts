import { all, type Identities, type Identity, type Pairable } from '../identity.ts';

const merchantIds: Identity = ({ label, reference }) =>
  label || reference ? `${label}\0${reference}` : null;

export const cardIdentities: Identities = {
  idColumns: ['label', 'reference'],
  rounds: (_ownKey, usable) => [
    (row) => all(merchantIds(row), row.fingerprint),
    ({ label, fingerprint }) => all(label, fingerprint),
    (row) => all(merchantIds(row), row.last4),
    ({ label, last4 }) => all(label, last4),
    ({ fingerprint }) => fingerprint,
    ({ reference, last4 }) => (usable.includes('reference') ? all(reference, last4) : null),
    ...usable.map(
      (column): Identity =>
        (row) =>
          row[column],
    ),
  ],
  lastResort: { identity: ({ last4 }) => last4, mayBeSame: mayBeSameCard },
};

/** A card with no ID has only its last digits to go by, once it is truncated or under another data key. */
function mayBeSameCard(before: Pairable, after: Pairable, sameKey: boolean): boolean {
  const isComparable = sameKey && before.full_number === after.full_number && after.fingerprint !== '';
  const sameBrand = !before.brand || !after.brand || before.brand === after.brand;
  return !(before.label && after.label) && !isComparable && sameBrand;
}
