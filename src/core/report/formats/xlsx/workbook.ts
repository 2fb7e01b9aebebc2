import type { Content } from '../../write-whole.ts';
import { zipOf } from '../../zip.ts';
import { chunked } from '../csv.ts';
import { sheetXml, SPREADSHEET, stylesXml, XML_HEAD, type Sheet } from './sheet.ts';

const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const PART_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

function relationships(targets: [type: string, path: string][]): string {
  const lines = targets.map(
    ([type, path], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATION}/${type}" Target="${path}"/>`,
  );
  return `${XML_HEAD}<Relationships xmlns="${PACKAGE}/relationships">${lines.join('')}</Relationships>`;
}

/** Written here because workbook libraries hold every cell in memory or in a temporary file, and this streams. */
export function workbook(sheets: Sheet[], pageHeader: string): Content {
  const pathOf = (index: number): string => `worksheets/sheet${index + 1}.xml`;
  const parts = sheets.map((_, index): [string, string] => ['worksheet', pathOf(index)]);
  parts.push(['styles', 'styles.xml']);
  const types = [['sheet.main', 'workbook.xml'], ...parts].map(
    ([type, path]) => `<Override PartName="/xl/${path}" ContentType="${PART_TYPE}.${type}+xml"/>`,
  );
  const names = sheets.map(
    ({ name }, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  return zipOf(async (add) => {
    await add('[Content_Types].xml', [
      `${XML_HEAD}<Types xmlns="${PACKAGE}/content-types">`,
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
      `<Default Extension="xml" ContentType="application/xml"/>${types.join('')}</Types>`,
    ]);
    await add('_rels/.rels', [relationships([['officeDocument', 'xl/workbook.xml']])]);
    await add('xl/workbook.xml', [
      `${XML_HEAD}<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATION}">`,
      `<bookViews><workbookView/></bookViews><sheets>${names.join('')}</sheets></workbook>`,
    ]);
    await add('xl/_rels/workbook.xml.rels', [relationships(parts)]);
    await add('xl/styles.xml', [stylesXml()]);
    for (const [index, sheet] of sheets.entries())
      await add(`xl/${pathOf(index)}`, chunked(sheetXml(sheet, pageHeader)));
  });
}
