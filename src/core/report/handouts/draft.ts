import MailComposer from 'nodemailer/lib/mail-composer';
import { paragraphsOf, type Block, type Cell, type ReportDocument } from '../document/blocks.ts';
import { joined } from '../document/cells.ts';
import { visible } from '../inert.ts';

/** An owner written as one address, alone or as `Name <address>`. */
const ADDRESSED = /^(?:([^<>]*)<(?=.*>$))?([\w.+'-]+@[\w-]+(?:\.[\w-]+)+)>?$/;

/** A message that a mail program opens unsent, with the document as its text and as an attached PDF. */
export function draftOf(
  document: ReportDocument,
  owner: string | null,
  pdf: { filename: string; content: Buffer },
): Promise<Buffer> {
  const { title, marking, warnings, byline, summary, footer } = document;
  const [, name = '', address] = ADDRESSED.exec(owner ?? '') ?? [];
  const lines = [
    ...warnings.map(({ word, text }) => `${word}: ${text}`),
    ...(marking ? [marking] : []),
    ...byline.map((fact) => fact.join(': ')),
    ...summary.flatMap((block) => ['', ...blockLines(block)]),
    '',
    footer,
  ];
  return new MailComposer({
    headers: { 'X-Unsent': '1' },
    to: address && { name: visible(name.trim()), address },
    subject: visible(joined([...warnings.map(({ word }) => word), title, owner ?? 'no owner'], ': ')),
    date: new Date(document.writtenAt),
    text: lines.map(visible).join('\r\n'),
    attachments: [{ ...pdf, contentType: 'application/pdf' }],
  })
    .compile()
    .build();
}

function cellText(cell: Cell): string {
  return paragraphsOf(cell)
    .map(({ text }) => text)
    .join('; ');
}

/** A handout has only these kinds of block. */
function blockLines(block: Block): string[] {
  if (block.type === 'heading') return [block.text.toUpperCase()];
  if (block.type === 'callout') return [block.title, block.text];
  if (block.type === 'paragraph') return [block.text];
  if (block.type !== 'table') return [];
  const { columns, rows } = block;
  if (!columns[0]?.checkbox)
    return rows.map(([letter = '', text = '']) => `${cellText(letter)}. ${cellText(text)}`);
  return rows.flatMap(([, entry = '', ...facts], index) => [
    ...(index > 0 ? [''] : []),
    `[ ] ${cellText(entry)}`,
    ...facts.map((fact, at) => `    ${columns[at + 2]?.name}: ${cellText(fact)}`),
  ]);
}
