import { argon2d, argon2id } from 'hash-wasm';
import kdbxweb from 'kdbxweb';

// kdbxweb shares no code with our reader, so it is an independent writer.
const { Consts, Credentials, CryptoEngine, Int64, Kdbx, ProtectedValue, VarDictionary } = kdbxweb;

export interface KdbxSettings {
  version?: 3 | 4;
  kdf?: 'Aes' | 'Argon2d' | 'Argon2id';
  cipher?: 'Aes' | 'ChaCha20';
  rounds?: number;
  compressed?: boolean;
  password?: string | null;
  keyFile?: Buffer;
}

export async function writeKdbx(
  settings: KdbxSettings,
  fill: (database: kdbxweb.Kdbx) => unknown,
): Promise<Buffer> {
  const {
    version = 4,
    kdf = 'Aes',
    cipher = 'Aes',
    rounds = 10,
    password = 'open sesame',
    keyFile,
  } = settings;
  CryptoEngine.setArgon2Impl(async (key, salt, memorySize, iterations, hashLength, parallelism, type) => {
    const inputs = { password: new Uint8Array(key), salt: new Uint8Array(salt) };
    const derive = type === 0 ? argon2d : argon2id;
    const hash = await derive({
      ...inputs,
      memorySize,
      iterations,
      hashLength,
      parallelism,
      outputType: 'binary',
    });
    return new Uint8Array(hash).buffer;
  });
  const credentials = new Credentials(
    password === null ? null : ProtectedValue.fromString(password),
    keyFile && new Uint8Array(keyFile).buffer,
  );
  const database = Kdbx.create(credentials, 'Invented');
  database.setVersion(version);
  if (version === 3) database.header.keyEncryptionRounds = rounds;
  else {
    database.setKdf(Consts.KdfId[kdf]);
    if (kdf === 'Aes')
      database.header.kdfParameters!.set('R', VarDictionary.ValueType.UInt64, Int64.from(rounds));
  }
  database.header.dataCipherUuid = new kdbxweb.KdbxUuid(Consts.CipherId[cipher]);
  if (settings.compressed === false) database.header.compression = Consts.CompressionAlgorithm.None;
  await fill(database);
  return Buffer.from(await database.save());
}

export function addLogin(
  database: kdbxweb.Kdbx,
  title: string,
  password: string,
  group = database.getDefaultGroup(),
) {
  const entry = database.createEntry(group);
  entry.fields.set('Title', title);
  entry.fields.set('Password', ProtectedValue.fromString(password));
  return entry;
}
