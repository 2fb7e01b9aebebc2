// `npm run notices`: writes the third-party notices from what the build ships. With --check, fails if they are stale.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { prepare } from './checkout.js';
import { NOTICES } from './packaging/builder-config.js';
import { readJson, runtimePackages } from './packaging/manifest.js';
import { main, SetupError } from './runtime/child.js';
import { readIfPresent, ROOT } from './runtime/paths.js';

/** @typedef {{ name: string, identifier?: string, text?: string }} Notice */

const INTRODUCTION = `# Third-party notices

Exposure Audit ships the code and fonts below. \`npm run notices\` writes this file from the build.

The desktop app also carries Electron, under the MIT licence, with Chromium and Node.js. Their notices are
installed with it, as \`LICENSE.electron.txt\` and \`LICENSES.chromium.html\`. better-sqlite3-multiple-ciphers carries
SQLite, which is in the public domain, and SQLite3 Multiple Ciphers, by Ulrich Telle, under the MIT licence.
`;
const FONT_LICENCE = /-LICENSE\.txt$/;
const PACKAGE_LICENCE = /^(licen[cs]e|copying|notice)/i;

await main(async () => {
  prepare();
  const text = [
    INTRODUCTION,
    ...sections([...fonts(), ...bundled(), ...[...runtimePackages(), ...wordLists()].map(installed)]),
  ].join('\n');
  if (!process.argv.includes('--check')) writeFileSync(join(ROOT, NOTICES), text);
  else if (readIfPresent(join(ROOT, NOTICES)) !== text.trim())
    throw new SetupError(`${NOTICES} is out of date. Run "npm run notices".`);
  return 0;
});

/** @returns {Notice[]} */
function fonts() {
  const folder = join(ROOT, 'resources', 'fonts');
  const files = readdirSync(folder);
  const licences = files.filter((file) => FONT_LICENCE.test(file));
  const families = licences.map((file) => file.replace(FONT_LICENCE, ''));
  const unlicensed = files.find((file) => !families.some((family) => file.startsWith(family)));
  if (unlicensed) throw new SetupError(`resources/fonts/${unlicensed} needs a FAMILY-LICENSE.txt beside it.`);
  return licences.map((file) => ({
    name: `${file.replace(FONT_LICENCE, '')} (font)`,
    text: readFileSync(join(folder, file), 'utf8'),
  }));
}

/** The bundler lists the packages that it took code or styles from. */
function bundled() {
  return ['main', 'renderer'].flatMap(
    (part) => /** @type {Notice[]} */ (readJson('out', part, 'bundled-packages.json')),
  );
}

/** The build makes an index of their words, and ships that in their place. */
function wordLists() {
  const scope = join('node_modules', '@zxcvbn-ts');
  return readdirSync(join(ROOT, scope))
    .filter((name) => name.startsWith('language-'))
    .map((name) => join(scope, name));
}

/**
 * @param {string} folder
 * @returns {Notice}
 */
function installed(folder) {
  const { name, license } = /** @type {{ name: string, license?: string }} */ (
    readJson(folder, 'package.json')
  );
  const files = readdirSync(join(ROOT, folder)).filter((file) => PACKAGE_LICENCE.test(file));
  const texts = files.sort().map((file) => readFileSync(join(ROOT, folder, file), 'utf8'));
  return { name, identifier: license, text: texts.join('\n') };
}

/**
 * One section for each distinct text, under the names of all that it covers.
 * @param {Notice[]} notices
 */
function sections(notices) {
  /** @type {Map<string, Set<string>>} */
  const namesByText = new Map();
  for (const { name, identifier, text } of notices.sort((a, b) => a.name.localeCompare(b.name, 'en'))) {
    if (!text && !identifier) throw new SetupError(`${name} states no licence.`);
    const words =
      text?.replaceAll(/[^\S\n]+$/gm, '').trim() ||
      `Licence: ${identifier}. The package holds no text of it.`;
    namesByText.set(words, (namesByText.get(words) ?? new Set()).add(name));
  }
  return [...namesByText].map(
    ([text, names]) => `## ${[...names].join(', ')}\n\n\`\`\`text\n${text}\n\`\`\`\n`,
  );
}
