import type { HeaderlessFormat, NamedFormat } from './format.ts';
import { bitwardenOrganisation, bitwardenPersonal } from './formats/bitwarden.ts';
import { chrome } from './formats/chrome.ts';
import {
  dashlaneCredentials,
  dashlaneIdentities,
  dashlaneNotes,
  dashlanePayments,
  dashlaneWifi,
  oldDashlane,
} from './formats/dashlane.ts';
import { enpass } from './formats/enpass.ts';
import { firefox } from './formats/firefox.ts';
import { keePass1, keePassXc } from './formats/keepass.ts';
import { keeper } from './formats/keeper.ts';
import { lastPass, lastPassFormFills } from './formats/lastpass.ts';
import { mSecure } from './formats/msecure.ts';
import { nordPass } from './formats/nordpass.ts';
import { oldOnePassword, onePassword } from './formats/one-password.ts';
import { protonPass } from './formats/proton-pass.ts';
import { roboForm } from './formats/roboform.ts';
import { safari } from './formats/safari.ts';
import { zohoVault } from './formats/zoho.ts';

/** The first to recognise a header takes it. Old 1Password has Safari's names in another order. */
export const NAMED_FORMATS: NamedFormat[] = [
  bitwardenPersonal,
  bitwardenOrganisation,
  chrome,
  firefox,
  onePassword,
  oldOnePassword,
  safari,
  lastPass,
  lastPassFormFills,
  keePassXc,
  keePass1,
  dashlaneCredentials,
  dashlanePayments,
  dashlaneWifi,
  dashlaneNotes,
  dashlaneIdentities,
  protonPass,
  nordPass,
  roboForm,
  zohoVault,
];

/** Formats in which each value has its label beside it. They are tried unless a header names a password column. */
export const LABELLED_FORMATS: HeaderlessFormat[] = [mSecure, enpass];

/** Formats known only by the places of their values. They are tried last, on files with no header. */
export const POSITIONAL_FORMATS: HeaderlessFormat[] = [keeper, oldDashlane];
