/** For each format: its header, if it has one, and a row in which PW stands for the password. */
const EXPORTS: [id: string, header: string, row: string][] = [
  [
    'bitwarden-csv',
    'folder,favorite,type,name,notes,fields,reprompt,login_uri,login_username,login_password,login_totp',
    'Work,,login,Shop,,,0,URL,ann,PW,',
  ],
  [
    'bitwarden-csv',
    'folder,favorite,type,name,notes,fields,login_uri,login_username,login_password,login_totp',
    'Work,1,login,Shop,,,URL,ann,PW,',
  ],
  [
    'bitwarden-organisation-csv',
    'collections,type,name,notes,fields,reprompt,archivedDate,login_uri,login_username,login_password,login_totp',
    'Work,login,Shop,,,0,,URL,ann,PW,',
  ],
  ['chrome-csv', 'name,url,username,password,note', 'Shop,URL,ann,PW,'],
  ['chrome-csv', 'name,url,username,password', 'Shop,URL,ann,PW'],
  [
    'firefox-csv',
    'url,username,password,httpRealm,formActionOrigin,guid,timeCreated,timeLastUsed,timePasswordChanged',
    'URL,ann,PW,,URL,{a1},1600000000000,1600000000000,1600000000000',
  ],
  ['safari-csv', 'Title,URL,Username,Password,Notes,OTPAuth', 'Shop,URL,ann,PW,,'],
  [
    '1password-csv',
    'Title,Url,Username,Password,OTPAuth,Favorite,Archived,Tags,Notes',
    'Shop,URL,ann,PW,,false,false,,',
  ],
  ['1password-old-csv', 'title,notes,username,password,url', 'Shop,,ann,PW,URL'],
  [
    '1password-old-csv',
    'UUID,Titel(title),Benutzername(username),Kennwort(password),URL,scope,Passwort(password)',
    'a1,Shop,ann,,URL,,PW',
  ],
  ['lastpass-csv', 'url,username,password,totp,extra,name,grouping,fav', 'URL,ann,PW,,,Shop,Work,0'],
  ['lastpass-csv', 'url,username,password,extra,name,grouping,fav', 'URL,ann,PW,,Shop,Work,0'],
  [
    'keepassxc-csv',
    'Group,Title,Username,Password,URL,Notes,TOTP,Icon,Last Modified,Created',
    'Work,Shop,ann,PW,URL,,,0,2024-01-01T00:00:00Z,2024-01-01T00:00:00Z',
  ],
  ['keepassxc-csv', 'Group,Title,Username,Password,URL,Notes', 'Work,Shop,ann,PW,URL,'],
  ['keepass1-csv', 'Account,Login Name,Password,Web Site,Comments', 'Shop,ann,PW,URL,'],
  [
    'dashlane-csv',
    'username,username2,username3,title,password,note,url,category,otpUrl',
    'ann,,,Shop,PW,,URL,Work,',
  ],
  ['dashlane-old-csv', '', 'Shop,URL,ann,PW,NOTE'],
  [
    'proton-pass-csv',
    'type,name,url,email,username,password,note,totp,createTime,modifyTime,vault',
    'login,Shop,URL,,ann,PW,,,1700000000,1700000000,Work',
  ],
  ['keeper-csv', '', 'Work,Shop,ann,PW,URL,NOTE,'],
  [
    'nordpass-csv',
    'name,url,additional_urls,username,password,note,cardholdername,cardnumber,cvc,expirydate,folder,type',
    'Shop,URL,,ann,PW,,,,,,Work,password',
  ],
  [
    'roboform-csv',
    'Name,Url,MatchUrl,Login,Pwd,Note,Folder,RfFieldsV2',
    'Shop,URL,URL,ann,PW,,/Work,User ID$:txt:ann,More$:txt:x',
  ],
  ['enpass-csv', '', 'Shop,Username,ann,*Password,PW,Website,URL,'],
  ['table', 'Dienst,Benutzername,Passwort,Webseite,Ordner', 'Shop,ann,PW,URL,Work'],
];

export const SITE = 'https://shop.example/';

export const TABLE_EXPORTS = EXPORTS.map(([id, header, row]) => ({
  id,
  hasHeader: header !== '',
  title: row.includes('Shop') ? 'Shop' : 'shop.example',
  folder: row.includes('Work') ? 'Work' : '',
  /** One login for each password, escaped as the exporter would. */
  rows: (...passwords: string[]) => [
    ...(header ? [header.split(',')] : []),
    ...passwords.map((password, index) => {
      const written = id === 'roboform-csv' ? password.replace(/^['@]/, "'$&") : password;
      const values: Record<string, string> = { PW: written, URL: SITE, NOTE: index === 0 ? 'a note' : '' };
      return row.split(',').map((cell) => values[cell] ?? cell);
    }),
  ],
}));

export const CHROME = 'name,url,username,password,note';
export const LASTPASS = 'url,username,password,totp,extra,name,grouping,fav';
