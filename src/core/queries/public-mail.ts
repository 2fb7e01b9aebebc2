/** Providers with a domain in many countries, such as hotmail.co.uk. */
const IN_ANY_COUNTRY = /^(?:aol|gmx|hotmail|live|outlook|yahoo|yandex)\.(?:com|net|(?:com?\.)?[a-z]{2})$/;

/** Published lists of providers also hold organisations' own domains, which must not be left out of coverage. */
const PROVIDERS = new Set(
  `126.com 163.com abv.bg alice.it aliyun.com att.net bellsouth.net bigpond.com bk.ru bluewin.ch bol.com.br
  btinternet.com centurylink.net charter.net comcast.net cox.net daum.net disroot.org duck.com earthlink.net email.com
  fastmail.com fastmail.fm foxmail.com free.fr freenet.de gmail.com googlemail.com hanmail.net hey.com hushmail.com
  icloud.com inbox.ru interia.pl laposte.net libero.it list.ru mac.com mail.com mail.ru mailbox.org mailfence.com me.com
  mozmail.com msn.com naver.com o2.pl onet.pl optonline.net optusnet.com.au orange.fr passmail.net pm.me posteo.de
  posteo.net privaterelay.appleid.com proton.me protonmail.ch protonmail.com qq.com rambler.ru rediffmail.com
  rocketmail.com rogers.com sbcglobal.net seznam.cz sfr.fr shaw.ca simplelogin.com sina.com sky.com sohu.com
  sympatico.ca t-online.de talktalk.net telenet.be terra.com.br tiscali.it tuta.com tuta.io tutamail.com tutanota.com
  tutanota.de ukr.net uol.com.br verizon.net virgilio.it virginmedia.com wanadoo.fr web.de wp.pl ya.ru yeah.net
  ymail.com ziggo.nl zoho.com zohomail.com`.split(/\s+/),
);

/** Anyone can have an address there, so it is no organisation's to monitor. */
export function isPublicMail(domain: string): boolean {
  return PROVIDERS.has(domain) || IN_ANY_COUNTRY.test(domain);
}
