// What is built in about the best-known sites. Every domain is spelt out, since a lookalike must match nothing.

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

function inCountries(name: string, endings: string): string {
  return words(endings)
    .map((ending) => `${name}.${ending}`)
    .join(' ');
}

/** Domains that take the same account. The first names the family. */
const FAMILIES = [
  `google.com gmail.com googlemail.com youtube.com android.com blogger.com
  ${inCountries('google', 'at be ca ch co.in co.jp co.nz co.uk com.au com.br com.mx de dk es fi fr ie it nl no pl pt se')}`,
  `microsoft.com microsoftonline.com microsoft365.com cloud.microsoft live.com outlook.com hotmail.com msn.com office.com
  office365.com onedrive.com azure.com windowsazure.com bing.com skype.com xbox.com`,
  'apple.com icloud.com me.com itunes.com',
  `amazon.com primevideo.com audible.com audible.co.uk audible.de audible.fr
  ${inCountries('amazon', 'ae ca co.uk com.au com.be com.br com.mx com.tr de es fr ie in it nl pl sa se sg')}`,
  'aws.amazon.com signin.aws',
  inCountries('ebay', 'com at be ca ch co.uk com.au de es fr ie it nl pl'),
  inCountries('airbnb', 'com ca co.uk com.au com.br de es fr it nl'),
  'atlassian.com bitbucket.org trello.com',
  'facebook.com messenger.com',
  'instagram.com threads.com threads.net',
  'x.com twitter.com',
  'yahoo.com ymail.com',
  'proton.me protonmail.com protonmail.ch protonvpn.com',
  'tuta.com tutanota.com',
  'paypal.com paypal.me',
  'wise.com transferwise.com',
  'dropbox.com getdropbox.com',
  'discord.com discordapp.com',
  'zoom.us zoom.com',
  'notion.so notion.com',
  'openai.com chatgpt.com',
  'steampowered.com steamcommunity.com',
  'battle.net blizzard.com',
  'playstation.com sonyentertainmentnetwork.com',
  'stackoverflow.com stackexchange.com serverfault.com superuser.com askubuntu.com',
  'wikipedia.org wikimedia.org wiktionary.org wikidata.org',
].map(words);

/** Domains under which each customer has a host with accounts of its own. The list of public suffixes lacks them. */
const SHARED_DOMAINS = new Set(
  words(`1password.com amazonaws.com atlassian.net auth0.com awsapps.com bamboohr.com force.com freshdesk.com
  freshservice.com huducloud.com itglue.com my.salesforce.com myworkday.com okta-emea.com okta.com onelogin.com
  screenconnect.com service-now.com sharepoint.com slack.com wordpress.com zendesk.com`),
);

/** Accounts that open the way to others, or to money. A family is listed by its first domain. */
const UNLOCKING = {
  mail: `google.com microsoft.com apple.com yahoo.com proton.me tuta.com aol.com fastmail.com gmx.com gmx.de gmx.net
    hey.com mail.com mail.ru mailbox.org posteo.de web.de yandex.com yandex.ru zoho.com zoho.eu`,
  identity: `auth0.com duosecurity.com facebook.com github.com id.me jumpcloud.com login.gov okta-emea.com okta.com
    onelogin.com pingidentity.com pingone.com`,
  passwords: `1password.ca 1password.com 1password.eu bitwarden.com bitwarden.eu dashlane.com huducloud.com itglue.com
    keepersecurity.com keepersecurity.eu lastpass.com nordaccount.com nordpass.com roboform.com`,
  registrar: `123-reg.co.uk cloudflare.com dnsimple.com dynadot.com gandi.net godaddy.com hover.com inwx.de ionos.co.uk
    ionos.com ionos.de name.com namecheap.com networksolutions.com porkbun.com`,
  cloud: `aws.amazon.com alibabacloud.com awsapps.com cloud.ibm.com cloud.oracle.com digitalocean.com heroku.com
    hetzner.com linode.com netlify.com ovh.com ovhcloud.com scaleway.com vercel.com vultr.com`,
  money: `bank paypal.com wise.com adyen.com alipay.com binance.com cash.app coinbase.com gocardless.com klarna.com
    kraken.com payoneer.com revolut.com skrill.com squareup.com stripe.com venmo.com
    ally.com americanexpress.com bankofamerica.com capitalone.com chase.com citi.com discover.com fidelity.com
    mercury.com pnc.com robinhood.com schwab.com truist.com usaa.com usbank.com vanguard.com wellsfargo.com
    bmo.com cibc.com rbc.com royalbank.com scotiabank.com td.com anz.com commbank.com.au nab.com.au westpac.com.au
    barclays.co.uk halifax-online.co.uk hsbc.co.uk hsbc.com lloydsbank.co.uk lloydsbank.com monzo.com
    nationwide.co.uk natwest.com santander.co.uk starlingbank.com
    abnamro.nl bancosantander.es bbva.es caixabank.es comdirect.de commerzbank.de credit-agricole.fr deutsche-bank.de
    dkb.de ing.de ing.nl intesasanpaolo.com mabanque.bnpparibas n26.com postbank.de qonto.com rabobank.nl ubs.com
    hdfcbank.com icicibank.com itau.com.br nubank.com.br`,
};
export type Unlocking = keyof typeof UNLOCKING;

/** An organisation's own systems go by such names. */
const UNLOCKING_NAMES: [RegExp, Unlocking][] = [
  [/^(?:mail|webmail|owa|imap)\./, 'mail'],
  [/^(?:sso|adfs|idp|keycloak)\./, 'identity'],
  [/^(?:bitwarden|vaultwarden|passbolt)\./, 'passwords'],
  [/^(?:banking|onlinebanking|ebanking)\./, 'money'],
];

const FAMILY_OF = new Map(FAMILIES.flatMap((family) => family.map((domain) => [domain, family[0]] as const)));
const UNLOCKING_OF = new Map(
  Object.entries(UNLOCKING).flatMap(([kind, domains]) =>
    words(domains).map((domain) => [domain, kind as Unlocking] as const),
  ),
);

/** The host and each domain that it is under, longest first. */
export function domainsAbove(hostname: string): string[] {
  const domains = [hostname];
  for (let dot = hostname.indexOf('.'); dot >= 0; dot = hostname.indexOf('.', dot + 1))
    domains.push(hostname.slice(dot + 1));
  return domains;
}

export function familyOf(hostname: string): string | undefined {
  return FAMILY_OF.get(domainsAbove(hostname).find((domain) => FAMILY_OF.has(domain)) ?? '');
}

export function isUnderSharedDomain(hostname: string): boolean {
  return domainsAbove(hostname).some((domain) => SHARED_DOMAINS.has(domain));
}

export function unlockingOf(host: string): Unlocking | undefined {
  const hostname = host.replace(/:\d+$/, '');
  const listed = domainsAbove(familyOf(hostname) ?? hostname).find((domain) => UNLOCKING_OF.has(domain));
  return UNLOCKING_OF.get(listed ?? '') ?? UNLOCKING_NAMES.find(([name]) => name.test(hostname))?.[1];
}
