import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { appVersion } from '../../../resources.ts';
import type { ReportDocument, Section } from '../../document/blocks.ts';
import type { Content } from '../../write-whole.ts';
import { measureBlocks, measureText } from './blocks.ts';
import { drawMargins, drawTitle, reserveContents, type ContentsEntry } from './front.ts';
import { PAGE, Pages, STYLES, type Element } from './pages.ts';

const SECTION_GAP = 18;
/** The library declares one standard at a time, so PDF/UA is declared here, with the schema that PDF/A asks of it. */
const PDF_UA = `
<rdf:Description rdf:about="" xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/">
  <pdfuaid:part>1</pdfuaid:part>
</rdf:Description>
<rdf:Description rdf:about="" xmlns:pdfaExtension="http://www.aiim.org/pdfa/ns/extension/"
    xmlns:pdfaSchema="http://www.aiim.org/pdfa/ns/schema#" xmlns:pdfaProperty="http://www.aiim.org/pdfa/ns/property#">
  <pdfaExtension:schemas><rdf:Bag><rdf:li rdf:parseType="Resource">
    <pdfaSchema:schema>PDF/UA identification</pdfaSchema:schema>
    <pdfaSchema:namespaceURI>http://www.aiim.org/pdfua/ns/id/</pdfaSchema:namespaceURI>
    <pdfaSchema:prefix>pdfuaid</pdfaSchema:prefix>
    <pdfaSchema:property><rdf:Seq><rdf:li rdf:parseType="Resource">
      <pdfaProperty:name>part</pdfaProperty:name>
      <pdfaProperty:valueType>Integer</pdfaProperty:valueType>
      <pdfaProperty:category>internal</pdfaProperty:category>
      <pdfaProperty:description>The part of ISO 14289</pdfaProperty:description>
    </rdf:li></rdf:Seq></pdfaSchema:property>
  </rdf:li></rdf:Bag></pdfaExtension:schemas>
</rdf:Description>`;

/** Conforms to PDF/UA-1 and PDF/A-2b. */
export function pdfOf(document: ReportDocument): Content {
  const doc = new PDFDocument({
    size: [PAGE.width, PAGE.height],
    margin: 0,
    pdfVersion: '1.7',
    subset: 'PDF/A-2b',
    tagged: true,
    lang: 'en-GB',
    displayTitle: true,
    bufferPages: true,
    // Spares loading a default font that is never used.
    font: '',
    info: {
      Title: [...document.warnings.map(({ word }) => word), `${document.title} ${document.reference}`].join(
        ' - ',
      ),
      Creator: `Exposure Audit ${appVersion()}`,
      CreationDate: new Date(document.writtenAt),
    },
  });
  doc.appendXML(PDF_UA);
  const pages = new Pages(doc);
  const root = doc.struct('Document');
  doc.addStructure(root);

  drawTitle(pages, root, document);
  doc.outline.addItem('Summary');
  measureBlocks(pages, document.summary, 'H2').draw(pages.element(root, 'Sect'));
  if (document.sections.length > 0) drawSections(pages, root, document.sections);
  drawMargins(pages, document);
  root.end();
  doc.end();
  return doc;
}

export function pdfBytes(document: ReportDocument): Promise<Buffer> {
  return buffer(Readable.from(pdfOf(document)));
}

function drawSections(pages: Pages, root: Element, sections: Section[]): void {
  const fillContents = reserveContents(pages, root, sections.length);
  if (pages.count === 1) pages.turn();
  const entries = sections.map((section, index): ContentsEntry => {
    const title = `${index + 1}. ${section.title}`;
    const heading = measureText(pages, 'H2', title, STYLES.section);
    const body = measureBlocks(pages, section.blocks, 'H3');
    pages.reserve(heading.lead + body.lead, SECTION_GAP);
    const page = pages.count;
    const element = pages.element(root, 'Sect');
    pages.doc.outline.addItem(title);
    heading.draw(element);
    body.draw(element);
    element.end();
    return { title, page };
  });
  fillContents(entries);
}
