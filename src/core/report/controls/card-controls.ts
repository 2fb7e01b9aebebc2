import type { Control, Evidence } from './control.ts';

function isRealNumber({ item }: Evidence): boolean | undefined {
  return item.card ? item.card.full && !item.findings.includes('test-card') : undefined;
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
      'That such data is absent elsewhere, or whether authorisation had finished. The security codes of cards in a password vault are not read.',
    subject: 'card',
    fails: ({ audit, item }) =>
      item.findings.includes('sensitive-data') || (audit.kind === 'vault' ? undefined : false),
  },
  {
    framework: 'pci-dss',
    reference: '3.5.1',
    title: 'Stored numbers are unreadable',
    asks: 'A card number is unreadable wherever it is stored, in exports and spreadsheets too.',
    exception: 'a whole card number that was readable in the input',
    cannotShow: 'How the system that the input came from protects its numbers.',
    subject: 'card',
    fails: (evidence) => {
      const { audit, item } = evidence;
      const encrypted = audit.kind === 'vault' && audit.files[item.file]?.plaintext === false;
      return encrypted ? false : isRealNumber(evidence);
    },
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
    fails: isRealNumber,
  },
];
