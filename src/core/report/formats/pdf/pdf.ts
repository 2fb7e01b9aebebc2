import PDFDocument from 'pdfkit';
import { documentOf } from '../../document/document.ts';
import type { Report } from '../../model/report.ts';
import type { Content } from '../../write-whole.ts';
import { measureBlocks, measureText } from './blocks.ts';
import { drawMargins, drawTitle, reserveContents, type Entry } from './front.ts';
import { PAGE, Pages, STYLES } from './pages.ts';

const SECTION_GAP = 26;

export function pdfOf(report: Report): Content {
  const document = documentOf(report);
  const doc = new PDFDocument({
    size: [PAGE.width, PAGE.height],
    margin: 0,
    pdfVersion: '1.7',
    tagged: true,
    lang: 'en-GB',
    displayTitle: true,
    bufferPages: true,
    // Spares loading a default font that is never used.
    font: '',
    info: {
      Title: [...document.marks.map(({ word }) => word), `${document.title} ${report.audit.id}`].join(' - '),
      Creator: `Exposure Audit ${report.appVersion}`,
      CreationDate: new Date(report.generatedAt),
    },
  });
  const pages = new Pages(doc);
  const root = doc.struct('Document');
  doc.addStructure(root);

  drawTitle(pages, root, document);
  const summary = pages.element(root, 'Sect');
  doc.outline.addItem('Summary');
  measureText(pages, 'H2', 'Summary', STYLES.section).draw(summary);
  pages.y -= 6;
  measureBlocks(pages, document.summary).draw(summary);

  pages.turn();
  const fillContents = reserveContents(pages, root, document.sections.length);
  const entries = document.sections.map((section, index): Entry => {
    const title = `${index + 1}. ${section.title}`;
    const heading = measureText(pages, 'H2', title, STYLES.section);
    const body = measureBlocks(pages, section.blocks);
    pages.reserve(heading.lead + body.lead, SECTION_GAP);
    const page = pages.count;
    const element = pages.element(root, 'Sect');
    doc.outline.addItem(title);
    heading.draw(element);
    body.draw(element);
    element.end();
    return { title, page };
  });

  fillContents(entries);
  drawMargins(pages, document);
  root.end();
  doc.end();
  return doc;
}
