import { bitwarden } from './bitwarden.ts';
import { cxf } from './cxf.ts';
import { dashlane } from './dashlane.ts';
import { enpass } from './enpass.ts';
import type { JsonFormat } from './format.ts';
import { keeper } from './keeper.ts';
import { onePasswordPif } from './onepassword-1pif.ts';
import { onePasswordPux } from './onepassword-1pux.ts';
import { onePasswordCli } from './onepassword-cli.ts';
import { protonPass } from './proton-pass.ts';
import { protonPassCli } from './proton-pass-cli.ts';
import { safariCards } from './safari-cards.ts';

/** The first that recognises a document reads it. */
export const JSON_FORMATS: JsonFormat[] = [
  enpass,
  cxf,
  bitwarden,
  onePasswordPux,
  onePasswordCli,
  onePasswordPif,
  protonPass,
  protonPassCli,
  keeper,
  dashlane,
  safariCards,
];
