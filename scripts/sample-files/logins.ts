import { STAFF } from '../../src/sandbox/invented/company.ts';

export interface Login {
  folder: string;
  name: string;
  username: string;
  /** Generated unless given. */
  password?: string;
  /** Made from the name's first word unless given. */
  url?: string | null;
  changed?: string;
  oneTimeCode?: boolean;
  state?: 'archived' | 'trashed';
}

/** The logins with something wrong, or nearly so. The sandbox's data is written to match. */
// oxfmt-ignore
export const NOTABLE_LOGINS: Login[] = [
  // Malware took this password, and it opens three accounts.
  { folder: 'Finance', name: 'Harbourline business banking', username: STAFF.finance, password: 'Marigold&Tiffin83', changed: '2024-02-12' },
  { folder: 'Finance', name: 'Wagewell payroll', username: STAFF.finance, password: 'Marigold&Tiffin83', changed: '2024-02-12', oneTimeCode: true },
  { folder: 'Finance', name: 'Receiptly expenses', username: STAFF.finance, password: 'Marigold&Tiffin83' },
  // These sites were breached after the password was last changed.
  { folder: 'Operations', name: 'Parcelwren shipping', username: STAFF.dispatch, password: 'Dispatch2021!', changed: '2021-09-06' },
  { folder: 'Operations', name: 'Boxandtwine packaging', username: STAFF.dispatch, password: 'Dispatch2021!', changed: '2021-09-06' },
  { folder: 'Marketing', name: 'Mailheron newsletters', username: STAFF.marketing, password: 'Summer2024!', changed: '2024-06-03' },
  { folder: 'Finance', name: 'Tallybrook invoicing', username: STAFF.accounts, changed: '2023-04-18' },
  // These were changed after the breach.
  { folder: 'Marketing', name: 'Pixelloom design', username: STAFF.marketingAtHome, changed: '2022-04-05' },
  { folder: 'People', name: 'Hirefinch recruiting', username: STAFF.people, changed: '2023-11-02', oneTimeCode: true },

  { folder: 'Marketing', name: 'Snapgrid social', username: STAFF.social, password: 'Summer2025!', changed: '2025-06-02' },
  { folder: 'Marketing', name: 'Queuebird scheduling', username: STAFF.social, password: 'Summer2025!!' },
  { folder: 'Marketing', name: 'Printmoor flyers', username: STAFF.marketingAtHome, password: 'flatwhite22' },
  { folder: 'Shop', name: 'Cartcroft shop admin', username: STAFF.sales, password: 'Espresso#1', changed: '2022-10-10' },
  { folder: 'Shop', name: 'Starnook reviews', username: STAFF.shop, password: 'Arabica123!' },
  { folder: 'Shop', name: 'Till back office', username: 'manager', password: 'Cappuccino7', url: 'http://till.larkfieldshop.example' },
  { folder: 'IT/Network', name: 'Roastery router', username: 'admin', password: 'admin', url: 'http://router.larkfield-roastery.example' },
  { folder: 'IT/Network', name: 'Office printer', username: 'admin', password: '123456', url: 'http://printer.larkfield.example' },
  { folder: 'IT/Network', name: 'Warehouse cameras', username: 'viewer', password: 'Warehouse01', url: 'http://cameras.larkfield-roastery.example' },
  { folder: 'IT/Network', name: 'Guest Wi-Fi', username: '', password: 'larkfield', url: null },
  { folder: 'IT/Network', name: 'Staff Wi-Fi', username: '', url: null },
  { folder: 'IT/Network', name: 'Office file server', username: 'backup', password: 'vR7!kq2#Lm9xTd4w', url: 'https://files.larkfield.example' },
  { folder: 'IT/Network', name: 'Office firewall', username: 'admin', password: 'vR7!kq2#Lm9xTd4w', url: 'https://firewall.larkfield.example' },
  { folder: 'People', name: 'Rotaleaf shifts', username: STAFF.people, password: 'Welcome1', changed: '2023-01-09' },
  { folder: 'People', name: 'Coursemoth training', username: STAFF.people, password: 'Marta1987' },
  { folder: 'Roastery', name: 'Roastersforum', username: STAFF.roasterAtHome, password: 'P@ssw0rd', changed: '2018-03-14', url: 'http://roastersforum.example/login' },
  { folder: 'Roastery', name: 'Greenlot auctions', username: STAFF.roaster, password: 'Yirgacheffe-Washed-41' },
  { folder: 'Roastery', name: 'Cuppingbook', username: STAFF.roaster, password: 'Yirgacheffe-Washed-42' },
  { folder: 'Operations', name: 'Palletpost freight', username: STAFF.dispatch, url: 'http://portal.palletpost.example' },
  { folder: 'Management', name: 'Staywillow hotels', username: STAFF.owner, changed: '2022-10-01' },
  { folder: 'Marketing', name: 'Blogbarn (old blog)', username: STAFF.marketing, password: 'password', state: 'archived' },
  { folder: 'Operations', name: 'Faxferry', username: STAFF.dispatch, password: 'qwerty', state: 'trashed' },
];

/** The well-kept majority: a folder, who signs in, and the services. */
export const ORDINARY_LOGINS: [folder: string, usernames: string[], names: string][] = [
  [
    'Finance',
    [STAFF.accounts, STAFF.finance],
    `Ledgerfern accounting, Paymallow card payments, Debitdove direct debits, Fernhill savings, Taxgate returns,
     Fxfallow currency, Oakshield insurance, Pensionwood, Creditlark checks, Leasewick equipment, Fuelfob cards,
     Chasewell reminders, Forecastle budgets, Auditnest portal, Ratesdesk business rates, Giltgrove company cards`,
  ],
  [
    'IT',
    [STAFF.it, STAFF.admin],
    `Postwick mail admin, Namefold domains, Cloudmere console, Hostharrow, Zonekeep DNS, Codecove, Vaultmoss backups,
     Pingpetrel monitoring, Deskotter helpdesk, Fleetkey devices, Wardlight antivirus, Tunnelfox VPN, Signgate SSO,
     Fibrefield broadband, Dialwren phones, Certcroft, Logloft, Edgewillow CDN, Relaybee SMTP, Screenhop support,
     Licenceloft, Kitcrate hardware, Statuspond, Simsparrow mobiles`,
  ],
  [
    'Marketing',
    [STAFF.marketing, STAFF.social],
    `Adthistle campaigns, Clipreel video, Pinmeadow, Chirpline, Countwell analytics, Rankrook SEO, Stockheath photos,
     Askacorn surveys, Linklet, Pressperch, Glyphgarth fonts, Eventelm tickets, Podpine, Mapmark listings,
     Refermint affiliates, Textfinch SMS`,
  ],
  [
    'Operations',
    [STAFF.dispatch],
    `Stockstoat inventory, Vanvole tracking, Labelark, Customsgate, Brightmeter energy, Clearbrook water,
     Binwise recycling, Alarmhaven, Mopwell cleaning, Pestpost, Liftlease forklifts, Couriercrow, Safeplate hygiene,
     Deskdepot supplies`,
  ],
  [
    'People',
    [STAFF.people],
    `Staffgrove HR, Leavelily holidays, Perkpatch benefits, Signsparrow contracts, Vetwell references, Jobjay adverts,
     Firstaidfield, Cyclecroft scheme, Pulsepoll, Apronry uniforms`,
  ],
  [
    'Roastery',
    [STAFF.roaster],
    `Roastcurve profiles, Beanbridge importers, Origintrace, Drumworks spares, Flamewell gas, Sackandseal,
     Scalewright calibration, Harvestmark certification, Burrbarn parts, Mossmilk wholesale`,
  ],
  [
    'Shop',
    [STAFF.shop, STAFF.sales],
    `Renewren subscriptions, Tilltop point of sale, Giftgull cards, Stampstack loyalty, Chatchaffinch, Returnrobin,
     Marketmoor seller, Fraudfence, Tradetrellis wholesale, Dealdock CRM, Tabletap bookings, Bikebite delivery,
     Tunetree music`,
  ],
  [
    'Management',
    [STAFF.owner],
    `Boardbirch papers, Filingsgate, Markwarden trade marks, Lexlinden legal, Railrook travel, Meetmarten calls,
     Planplover projects, Notenook wiki, Chamberlink, Grantgrove, Estatewick landlord`,
  ],
];
