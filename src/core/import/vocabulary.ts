// The names of columns and fields, for every kind of table. Only this file says which of them names a password.
// The readers of cards and addresses add patterns for the columns that only their own files have.
import { headerWords, normaliseHeader } from './table/header.ts';

function names(list: string): string[] {
  return list.split(',').map(normaliseHeader);
}

/** Names of columns and labels of fields, the better name for a role first. */
export const NAMES = {
  password:
    names(`password, passwords, login_password, passphrase, passwd, pwd, pass, pw, passcode, psw, pswd,
    password value, password/PIN, user pass, login pass, admin pass,
    Passwort, Passwörter, Kennwort, mot de passe, mots de passe, mdp, contraseña, contraseñas, clave, contrasenya,
    senha, palavra-passe, parola d'ordine, wachtwoord, paswoord, lösenord, adgangskode, kodeord, passord,
    salasana, lykilorð, hasło, heslo, geslo, jelszó, parolă, şifre, lozinka, zaporka, slaptažodis, parole, parool,
    пароль, парола, лозинка, κωδικός πρόσβασης, κωδικός, συνθηματικό, 密码, 密碼, 口令, パスワード, 비밀번호, 암호,
    패스워드, kata sandi, sandi, kata laluan, mật khẩu, รหัสผ่าน, पासवर्ड, كلمة المرور, كلمة السر, סיסמה`),
  username:
    names(`username, login_username, username value, login name, user account, user account name, user, user id, login, login id, logon, sign-in,
    Benutzername, Benutzer, Nutzername, Anmeldename, nom d'utilisateur, utilisateur, identifiant,
    nombre de usuario, usuario, nome de usuário, nome de utilizador, utilizador, nome utente, utente,
    gebruikersnaam, gebruiker, användarnamn, brugernavn, brukernavn, käyttäjätunnus, käyttäjänimi,
    nazwa użytkownika, użytkownik, uživatelské jméno, uživatel, felhasználónév, utilizator, nume de utilizator,
    kullanıcı adı, kullanıcı, korisničko ime, имя пользователя, логин, пользователь, ім'я користувача, логін,
    όνομα χρήστη, 用户名, 用戶名, 使用者名稱, 账号, 帐号, 帳號, ユーザー名, ユーザ名, ユーザーID, ログインID,
    사용자 이름, 사용자명, 아이디, nama pengguna, tên đăng nhập, tên người dùng, ชื่อผู้ใช้, उपयोगकर्ता नाम,
    اسم المستخدم, שם משתמש`),
  email:
    names(`email, email address, mail, E-Mail-Adresse, courriel, adresse e-mail, correo, correo electrónico,
    e-mailadres, e-post, e-posta, sähköposti, электронная почта, эл. почта, почта, 邮箱, 电子邮件, 電子郵件,
    メール, メールアドレス, 이메일`),
  site: names(`login url, login_uri, login address, login page, login link, sign-in url, url, urls, origin url, uri,
    website, website url, site url, web address, website address,
    site, link, hostname, host, domain, origin, web, server, Webseite, Internetadresse, site web, site internet,
    adresse web, lien, sitio web, sitio, página web, enlace, sito web, sito, webbplats, hjemmeside, nettsted,
    verkkosivusto, strona, strona internetowa, witryna, adres url, webová stránka, weboldal, web sitesi, сайт,
    веб-сайт, ссылка, ιστότοπος, 网址, 网站, 網址, 網站, ウェブサイト, Webサイト, サイト, 웹사이트, 사이트,
    situs web, trang web, เว็บไซต์, वेबसाइट, الموقع, אתר`),
  title:
    names(`title, name, item name, entry name, account name, site name, service name, display name, service,
    application, app, system, resource, entry, item, label, platform, device, vendor, ssid, network, account,
    Titel, Bezeichnung, Dienst, Konto, titre, nom, compte, título, nombre, servicio, cuenta, nome, serviço, conta,
    titolo, servizio, naam, namn, navn, tittel, nimi, otsikko, tytuł, nazwa, název, cím, név, titlu, nume, başlık,
    ad, naziv, название, заголовок, имя, сервис, назва, τίτλος, όνομα, 标题, 名称, 標題, 名稱, タイトル, 名前,
    サービス, サービス名, 제목, 이름, judul, nama, tiêu đề, tên, ชื่อ, शीर्षक, नाम, العنوان, الاسم, שם`),
  folder:
    names(`folder, folder name, group, group name, grouping, collection, collections, vault, category, path,
    Ordner, Gruppe, Kategorie, dossier, groupe, catégorie, carpeta, grupo, categoría, pasta, cartella, gruppo, map,
    groep, mapp, mappe, kansio, grupa, složka, mappa, klasör, папка, группа, категория, 文件夹, 分组, 分类, 資料夾,
    フォルダ, フォルダー, グループ, 폴더, 그룹`),
  /** Whose entry it is, in a table that holds several clients'. */
  client: names(`organization, organisation, client, company, customer, organization name, organisation name,
    client name, company name, customer name, Kunde, Mandant, Firma, société, entreprise, cliente, empresa, azienda,
    klant, bedrijf`),
  description: names('description, Beschreibung, descripción, descrição, descrizione, omschrijving'),
  totp: names(`totp, login_totp, otp, otpauth, otp url, otp secret, totp secret, one-time code, one-time password,
    2fa, 2fa secret, mfa, two factor secret, authenticator key, Einmalcode, Einmalpasswort, Einmalkennwort,
    code à usage unique, mot de passe à usage unique, código de un solo uso, одноразовый код, 一次性密码,
    ワンタイムパスワード, ワンタイムコード`),
  card: names(`card number, ccnum, cc_number, credit card number, card no, Kartennummer, numéro de carte,
    número de tarjeta, numero carta, número do cartão, kaartnummer, номер карты, 卡号, カード番号, 카드 번호`),
  expiry: names(`expiry, expiry date, expiration, expiration date, ccexp, Ablaufdatum, gültig bis,
    date d'expiration, fecha de caducidad, fecha de vencimiento, data di scadenza, vervaldatum, срок действия,
    有效期, 有効期限`),
  note: names(`note, notes, comment, comments, extra, remarks, description, memo, content, notesPlain, Notiz, Notizen, Kommentar,
    Bemerkung, Beschreibung, remarques, commentaire, commentaires, nota, notas, comentarios, observações,
    notities, opmerkingen, anteckningar, notatki, uwagi, poznámka, poznámky, notlar, заметки, примечание,
    комментарий, 备注, 備註, メモ, 備考, 메모, 비고`),
  other:
    names(`type, id, uuid, tags, favorite, favourite, fav, archived, created, modified, last modified, owner,
    department, environment, port, address, pin, secret, key, number`),
};

const LONGEST_LABEL = 200;
/** "Company" is as likely to be an entry's title, so it is no sign of a header. */
const KNOWN = new Set(Object.values({ ...NAMES, client: [] }).flat());

/** Short names are parts of too many other words to be looked for inside a longer name. */
const PASSWORD_TERMS = NAMES.password.filter(
  (name) => !['parole', 'clave'].includes(name) && (name.length > 4 || /[^a-z]/.test(name)),
);

/** Words that make a name one about a password, or about a password no longer in use. */
const NOT_CURRENT = new Set(
  `old previous prior former last history hint reminder question changed change updated modified set date time
  age expiry expires expiration expired strength score length policy hash hashed has is reset never reused weak
  encrypted require requires remember save show forgot
  alt altes ancien anterior antigua vecchia старый`
    .split(/\s+/)
    .map(normaliseHeader),
);

/** Words that make a label one of a secret that is no password, or of a value that is no secret. */
const OTHER_VALUES = new Set(
  `pin puk cvc cvv code codes answer antwort reponse respuesta risposta key keys token credential seed otp totp
  verification number nummer numero no id uuid guid iban swift phone serial licence license version created
  port ip address url icon fingerprint recovery api client`.split(/\s+/),
);

const SECRET_NAME =
  /pass(?:word|wort|phrase)?(?:hash|sha256)?$|pwd|kennwort|motdepasse|contrasena|senha|wachtwoord|secret(?!ar)/;
const SECRET_TERM = /passw(?:or)?d|passwort|kennwort|secret$|totp/;

export function namesOtherValue(label: string): boolean {
  const isOneTimeCode = NAMES.totp.includes(columnName(label));
  return isOneTimeCode || headerWords(label).some((word) => OTHER_VALUES.has(word) || NOT_CURRENT.has(word));
}

export function isKnownName(name: string): boolean {
  return KNOWN.has(name);
}

/** A column's normalised name. "Kennwort(password)" and "2: Password (required)" go by the part that we know. */
export function columnName(numbered: string): string {
  const cell = numbered.replace(/^\d+: /, '');
  const whole = normaliseHeader(cell);
  const [, label, key] = /^([^(]*)\(([^()]*)\)\s*$/.exec(cell.slice(0, LONGEST_LABEL)) ?? [];
  if (label === undefined || key === undefined || isAboutPassword(cell)) return whole;
  return [key, label].map(normaliseHeader).find(isKnownName) ?? whole;
}

/**
 * Whether a column's name or a field's label promises a current password: `sure` for "Password", "Password 2" and
 * "Admin password", `perhaps` for "Password of the router".
 */
export function namesPassword(cell: string): 'sure' | 'perhaps' | undefined {
  const name = columnName(cell).replace(/\d+$/, '');
  // "Updated password" may be the new one, or only say whether there is one.
  if (isPair(cell) || NAMES.password.includes(/^updated(.+)/.exec(name)?.[1] ?? '')) return 'perhaps';
  if (NAMES.password.includes(name)) return 'sure';
  if (isKnownName(name) || isAboutPassword(cell)) return undefined;
  const words = headerWords(cell);
  const endsInTerm = /^pwd?$/.test(words.at(-1) ?? '') || PASSWORD_TERMS.some((term) => name.endsWith(term));
  if (endsInTerm) return 'sure';
  const hasShortTerm = words.some((word) => NAMES.password.includes(word));
  return hasShortTerm || PASSWORD_TERMS.some((term) => name.includes(term)) ? 'perhaps' : undefined;
}

/** Whether a name says that its column holds passwords, old ones included, or their hashes. */
export function namesSecret(cell: string): boolean {
  return namesPassword(cell) === 'sure' || SECRET_NAME.test(normaliseHeader(cell));
}

/** Whether a name has to do with passwords at all, so that nothing from its column may be saved. */
export function mentionsSecret(cell: string): boolean {
  return (
    namesPassword(cell) !== undefined ||
    SECRET_TERM.test(normaliseHeader(cell)) ||
    headerWords(cell).some((word) => word === 'pw' || word === 'pwd')
  );
}

/** Whether a normalised name suggests that its row is the header of a table of logins. */
export function isHeaderName(name: string): boolean {
  return isKnownName(name) || PASSWORD_TERMS.some((term) => name.endsWith(term));
}

/** "Login / password" holds both in one cell. */
function isPair(cell: string): boolean {
  const [first = '', second = ''] = cell
    .slice(0, LONGEST_LABEL)
    .split(/[/&+:]|\sand\s/i)
    .map(normaliseHeader);
  return NAMES.password.includes(second) && [...NAMES.username, ...NAMES.email].includes(first);
}

function isAboutPassword(cell: string): boolean {
  return headerWords(cell).some((word) => NOT_CURRENT.has(word));
}
