import { EXPOSED_ADDRESSES, STAFF } from '../../src/sandbox/invented/company.ts';

const OTHER_STAFF: Record<string, string> = {
  'larkfield.example': `aisha.karim ben.tolley bethan.rees carlos.mena eleanor.voss farah.siddiq george.lindo
    hana.sato isaac.boateng joanna.kruk kieran.doyle leila.haddad nina.petrova oliver.stroud rosa.bianchi
    careers hello press`,
  'larkfield-roastery.example': `adam.novak bruno.costa dylan.marsh efua.mensah finn.larsen greta.holm jamal.idris
    lucia.ortega mateo.silva niamh.keane pavel.horak quality`,
  'larkfieldshop.example': `alice.thorne arjun.mehta clara.weiss elliot.nash freya.dunn hugo.marchand imogen.blythe
    mei.tanaka sam.whitlock zara.malik support wholesale`,
};

const TEAMS: Record<string, string> = {
  'larkfield.example': 'Head office',
  'larkfield-roastery.example': 'Roastery',
  'larkfieldshop.example': 'Shop',
};

/** The invented company's staff directory, as CSV. */
export function sampleAddresses(): string {
  const others = Object.entries(OTHER_STAFF).flatMap(([domain, names]) =>
    names.split(/\s+/).map((name) => `${name}@${domain}`),
  );
  const addresses = new Set([...Object.values(STAFF), ...Object.keys(EXPOSED_ADDRESSES), ...others]);
  const team = (address: string): string => TEAMS[address.split('@')[1] ?? ''] ?? 'Personal';
  const rows = [...addresses].map((address) => `${team(address)},${address}\n`).toSorted();
  return `team,email\n${rows.join('')}`;
}
