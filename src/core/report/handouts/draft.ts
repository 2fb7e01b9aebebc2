import MailComposer from 'nodemailer/lib/mail-composer';
import { escapeControls } from '../../../shared/escape-text.ts';
import { joined } from '../../../shared/format.ts';
import { paragraphsOf, type ReportBlock, type Cell, type ReportDocument } from '../document/blocks.ts';

/** An owner written as one address, alone or as `Name <address>`. */
const ADDRESSED = /^(?:([^<>]*)<(?=.*>$))?([\w.+'-]+@[\w-]+(?:\.[\w-]+)+)>?$/;

/** A message that a mail program opens unsent, with the document as its text and as an attached PDF. */
export async function draftOf(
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
  const message = await new MailComposer({
    // The first is Outlook's mark of a draft, and the second Apple Mail's.
    headers: { 'X-Unsent': '1', 'X-Uniform-Type-Identifier': 'com.apple.mail-draft' },
    to: address && { name: escapeControls(name.trim()), address },
    subject: escapeControls(joined(': ', [...warnings.map(({ word }) => word), title, owner ?? 'no owner'])),
    date: new Date(document.writtenAt),
    text: lines.map(escapeControls).join('\r\n'),
    attachments: [{ ...pdf, contentType: 'application/pdf' }],
  })
    .compile()
    .build();
  // The mail program gives the message its ID when it is sent. The composer always adds one, ending in @localhost.
  return Buffer.from(message.toString('latin1').replace(/^Message-ID:.*\r\n/m, ''), 'latin1');
}

function cellText(cell: Cell, separator = '; '): string {
  return paragraphsOf(cell)
    .map(({ text }) => text)
    .join(separator);
}

/** A handout has only these kinds of block. */
function blockLines(block: ReportBlock): string[] {
  if (block.type === 'heading') return [block.text.toUpperCase()];
  if (block.type === 'callout') return [block.title, block.text];
  if (block.type === 'paragraph') return [block.text];
  if (block.type === 'list') return block.items.map((item, index) => `${index + 1}. ${cellText(item, ' ')}`);
  if (block.type !== 'table') return [];
  const { columns, rows } = block;
  return rows.flatMap(([, entry = '', ...facts], index) => [
    ...(index > 0 ? [''] : []),
    `[ ] ${cellText(entry)}`,
    ...facts.map((fact, at) => `    ${columns[at + 2]?.name}: ${cellText(fact)}`),
  ]);
}
