import type { Control, Evidence } from './control.ts';

/** An absence counts only in a file whose every cell was looked through. */
function foundOrAbsent(found: boolean, { audit, item }: Evidence): boolean | undefined {
  return found || (audit.files[item.file]?.searched ? false : undefined);
}

function holdsWholeNumber({ item: { card, findings } }: Evidence): boolean {
  return findings.includes('stray-number') || (card?.full === true && !findings.includes('test-card'));
}

function isReadable(evidence: Evidence): boolean | undefined {
  const { audit, item } = evidence;
  if (audit.files[item.file]?.plaintext === false) return false;
  // A card that is not whole has a brand only when it shows its first 8 digits, which PCI SSC's FAQ 1091
  // allows for numbers of 16 digits. A Diners Club number may have 14 or 16.
  const truncatedBrand = item.card?.full === false && item.card.brand;
  const showsTooMuch = truncatedBrand === 'American Express' || item.findings.includes('too-many-digits');
  if (showsTooMuch || holdsWholeNumber(evidence)) return true;
  return truncatedBrand === 'Diners Club' ? undefined : foundOrAbsent(false, evidence);
}

/** No requirement asks a merchant to screen cards against exposures, so a match is an exception to none of these. */
export const CARD_CONTROLS: Control[] = [
  {
    framework: 'pci-dss',
    reference: '3.2.1',
    title: 'Keeping no more than is needed',
    asks: 'Account data is stored as little and as briefly as possible, and deleted securely.',
    exception: 'a card that has expired or is stored more than once',
    cannotShow:
      'Other stores of card data, that deletion happened, or the expiry of a card given without one.',
    subject: 'card',
    fails: ({ item }) => item.findings.includes('expired') || item.findings.includes('duplicate'),
  },
  {
    framework: 'pci-dss',
    reference: '3.3.1',
    title: 'No authentication data after authorisation',
    asks: 'Track data, security codes and PINs are not kept after authorisation, even encrypted.',
    exception: 'a card stored with track data, a security code or a PIN',
    cannotShow:
      'That such data is absent elsewhere, whether authorisation had finished, or a code that neither a header nor a label names.',
    cannotShowOfVault: 'The security codes of cards in a password vault are not read.',
    subject: 'card',
    searchesCells: true,
    fails: (evidence) => foundOrAbsent(evidence.item.findings.includes('sensitive-data'), evidence),
  },
  {
    framework: 'pci-dss',
    reference: '3.5.1',
    title: 'Stored numbers are unreadable',
    asks: 'A card number is unreadable wherever it is stored, in exports and spreadsheets too.',
    exception:
      'a card number that was readable in the input, whole or past its first 8 and last 4 digits (6 and 4 for American Express)',
    cannotShow:
      'How the system that the input came from protects its numbers, or another card among tokens or other long numbers, one in ten of which looks like a card.',
    subject: 'card',
    searchesCells: true,
    fails: isReadable,
  },
  {
    framework: 'pci-dss',
    reference: '12.10.7',
    title: 'Numbers found where they are not expected',
    asks: 'A procedure is followed when a card number turns up where it should not be stored.',
    exception: 'a whole card number in the password vault',
    cannotShow: "That the procedure exists, or whether the card is a customer's or the organisation's own.",
    subject: 'card',
    vaultOnly: true,
    searchesCells: true,
    fails: (evidence) => foundOrAbsent(holdsWholeNumber(evidence), evidence),
  },
];
