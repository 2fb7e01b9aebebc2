import type { ColumnMapping } from '../../../shared/columns.ts';
import { namingFile, UserError } from '../../../shared/errors.ts';
import { counted, formatCount } from '../../../shared/format.ts';
import type { Notice } from '../../../shared/notice.ts';
import type { CardList } from '../../import/cards/card-list.ts';
import { openCardList } from '../../import/cards/open-card-list.ts';
import { unpackList, type Unpacked } from '../../import/containers/unpack.ts';
import { isLeftOut } from '../../import/left-out.ts';
import { LIMITS } from '../../import/limits.ts';
import type { SourceFile } from '../../import/source-file.ts';
import { scrubCardNumbers } from '../../scrub.ts';
import { cardItem } from './card-item.ts';
import type { ParsedInput } from '../parsed-input.ts';
import { shortened } from '../vault/redaction.ts';

export async function parseCards(
  files: SourceFile[],
  options: { columns?: ColumnMapping; password?: string; today: Date },
): Promise<ParsedInput> {
  const lists: CardList[] = [];
  const unpacked: Pick<Unpacked, 'encrypted' | 'notices'>[] = [];
  for (const [index, file] of files.entries()) {
    try {
      const opened = await unpackList(file, options.password);
      unpacked.push(opened);
      lists.push(await openCardList(opened.file, options));
    } catch (error) {
      throw namingFile(error, index, files.length);
    }
  }
  const rowCounts = lists.map(() => 0);
  let withheld = 0;

  return {
    kind: 'cards',
    columns: lists[0]?.columns ?? null,
    carry: lists[0]?.carry,
    async *batches(plan) {
      let number = 0;
      withheld = 0;
      for (const [file, list] of lists.entries()) {
        let row = 0;
        for await (const records of list.batches()) {
          // A batch is of one sheet.
          const sheet = records[0]?.sheet && scrubCardNumbers(records[0].sheet);
          const items = records.map((record) => {
            if (record.idWithheld) withheld++;
            record.reference = shortened(record.reference);
            const label = shortened(record.id);
            return cardItem(
              { number: ++number, file, row: ++row, sheet, line: record.line, label, key: null },
              record,
              plan,
            );
          });
          if (number > LIMITS.cardRows) throw batchTooLarge();
          rowCounts[file] = row;
          yield { items };
        }
      }
    },
    files: () =>
      lists.map(({ formatName, searched }, index) => ({
        formatName,
        searched,
        entries: rowCounts[index] ?? 0,
        plaintext: !unpacked[index]?.encrypted,
      })),
    notices: () => [
      ...unpacked.flatMap(({ notices }) => notices),
      ...lists.flatMap((list, index) =>
        list
          .notices()
          .map((notice) => (lists.length > 1 && isLeftOut(notice) ? inFile(notice, index) : notice)),
      ),
      ...(withheld > 0 ? [withheldNotice(withheld)] : []),
    ],
  };
}

function inFile(notice: Notice, index: number): Notice {
  return { ...notice, text: `File ${index + 1}: ${notice.text}` };
}

function withheldNotice(rows: number): Notice {
  return {
    code: 'ids-withheld',
    text: `An ID was withheld on ${counted(rows, 'row')}, because it may give away a card number or a security code. The row number stands in.`,
  };
}

function batchTooLarge(): UserError {
  return new UserError(
    'too-many-rows',
    `The files hold more than ${formatCount(LIMITS.cardRows)} rows together.`,
    'Audit them in smaller batches.',
  );
}
