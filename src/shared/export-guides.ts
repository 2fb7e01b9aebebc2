export interface ExportGuide {
  manager: string;
  /** Those whose exports it is for, as `makerOf` gives them. */
  makers: string[];
  steps: string[];
  /** The format to choose. */
  recommended: string;
  /** Whether that format is encrypted, so that no plain text touches the disk. */
  encrypted?: true;
}

/** Menus move between releases, so the steps name the command and not the path to it. */
export const EXPORT_GUIDES: ExportGuide[] = [
  {
    manager: 'Bitwarden',
    makers: ['bitwarden'],
    steps: [
      'Open the export command in the web vault or the desktop app.',
      'Choose encrypted JSON and the password-protected type. An account-restricted file cannot be opened here.',
      "Export each organisation's vault as well, in the Admin Console. A personal export leaves out shared items, and one from elsewhere has only the collections that you manage.",
      "Neither export has members' My Items or their personal vaults.",
    ],
    recommended: 'Password-protected JSON',
    encrypted: true,
  },
  {
    manager: 'KeePass and KeePassXC',
    makers: ['keepass', 'keepass1', 'keepassxc'],
    steps: [
      'There is nothing to export: choose the .kdbx database itself. It is only read.',
      'Enter its password, and choose its key file if it has one.',
    ],
    recommended: 'The KDBX database',
    encrypted: true,
  },
  {
    manager: '1Password',
    makers: ['1password'],
    steps: [
      'Open the export command in the desktop app, and pick the account.',
      'Choose 1PUX, or 1PIF in older releases. CSV leaves out cards and dates.',
    ],
    recommended: '1PUX',
  },
  {
    manager: 'LastPass',
    makers: ['lastpass'],
    steps: [
      "Open the export command among the vault's advanced options, and confirm who you are.",
      'Save the CSV file. If it opens as a page, copy its text into a plain text file.',
    ],
    recommended: 'CSV',
  },
  {
    manager: 'Dashlane',
    makers: ['dashlane'],
    steps: [
      'Open the export command in the settings, and choose CSV. A DASH file cannot be opened here.',
      'Choose the zip file as it is, without unpacking it.',
    ],
    recommended: 'Zip of CSV files',
  },
  {
    manager: 'Proton Pass',
    makers: ['proton'],
    steps: [
      'Open the export command in the settings.',
      'Choose the zip format, with PGP encryption if you have GnuPG, and choose that file here as it is.',
    ],
    recommended: 'Zip',
  },
  {
    manager: 'Keeper',
    makers: ['keeper'],
    steps: [
      "Open the export command in the vault's settings. An administrator may have to allow it.",
      'Choose JSON, which keeps cards and one-time codes apart from other fields.',
    ],
    recommended: 'JSON',
  },
  {
    manager: 'NordPass',
    makers: ['nordpass'],
    steps: [
      'Open the export command in the settings.',
      'Confirm your master password and save the CSV file.',
    ],
    recommended: 'CSV',
  },
  {
    manager: 'RoboForm',
    makers: ['roboform'],
    steps: ['Open the export command in the options.', 'Choose CSV and save the file.'],
    recommended: 'CSV',
  },
  {
    manager: 'Enpass',
    makers: ['enpass'],
    steps: [
      'Open the export command in the desktop app, and pick the vault.',
      'Choose JSON, which marks the trash and dates each password.',
    ],
    recommended: 'JSON',
  },
  {
    manager: 'Password Safe',
    makers: [],
    steps: [
      'Open the export command in the File menu. A .psafe3 database cannot be opened here.',
      'Choose plain text (tab separated), and save the file.',
    ],
    recommended: 'Plain text',
  },
  {
    manager: 'Chrome, Edge and Brave',
    makers: ['chrome'],
    steps: [
      "Open the browser's password manager and find the command that exports passwords.",
      'Confirm who you are and save the CSV file.',
    ],
    recommended: 'CSV',
  },
  {
    manager: 'Firefox',
    makers: ['firefox'],
    steps: ["Open Firefox's passwords page and find the export command in its menu.", 'Save the CSV file.'],
    recommended: 'CSV',
  },
  {
    manager: 'Safari and Apple Passwords',
    makers: ['safari'],
    steps: [
      'In the Passwords app, export all passwords to a CSV file.',
      "Or export Safari's browsing data with passwords and cards ticked, and choose the zip file as it is.",
    ],
    recommended: 'CSV, or the zip with cards',
  },
  {
    manager: 'Any other',
    makers: [],
    steps: [
      'Export as CSV, TSV or an Excel workbook.',
      'If the column names are unclear, you will be asked which holds the passwords.',
    ],
    recommended: 'CSV',
  },
];

/** The last guide is for any other. */
export function guideFor(maker: string): ExportGuide {
  return EXPORT_GUIDES.find(({ makers }) => makers.includes(maker)) ?? (EXPORT_GUIDES.at(-1) as ExportGuide);
}
