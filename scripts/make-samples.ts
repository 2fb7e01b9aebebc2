// Writes resources/samples. The same code always gives the same bytes.
import { writeFileSync } from 'node:fs';
import { sampleAddresses } from './sample-files/addresses.ts';
import { sampleCards } from './sample-files/cards.ts';
import { sampleVault } from './sample-files/vault.ts';
import { sampleFile } from '../src/sandbox/samples.ts';

writeFileSync(sampleFile('vault').path, sampleVault());
writeFileSync(sampleFile('cards').path, sampleCards());
writeFileSync(sampleFile('emails').path, sampleAddresses());
