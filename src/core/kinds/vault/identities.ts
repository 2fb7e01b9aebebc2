import { all, type Identities, type Identity, type Round } from '../identity.ts';
import { joinedNames, OTHER_NAMES, type Names } from './other-names.ts';

const names: Identity = ({ kind, site, username, label }) =>
  site === undefined ? null : [kind, site, username, label].join('\n');
const namesInFolder: Identity = (row) => all(names(row), `/${row.folder}`);

function withSecret(namesOf: (names: Names) => string): Identity {
  return ({ kind, fingerprint, site, username = '', label: title, folder = '' }) =>
    site === undefined ? null : all(kind, fingerprint, namesOf({ site, username, title, folder }));
}

export const entryIdentities: Identities = {
  idColumns: [],
  rounds: (ownKey) => [
    (row) => all(ownKey(row), row.fingerprint),
    (row) => all(namesInFolder(row), row.fingerprint),
    (row) => all(names(row), row.fingerprint),
    ownKey,
    // One of the names has changed, as on a rename or a move to another password manager.
    (row) => row.site && all(row.kind, row.site, `@${row.username}`, row.fingerprint),
    (row) => (row.site === undefined ? null : all(row.kind, row.label, row.fingerprint)),
    namesInFolder,
    names,
    (row) => all(row.kind, row.site, row.username),
    ...OTHER_NAMES.map((namesOf): Round => [withSecret(joinedNames), withSecret(namesOf)]),
  ],
};
