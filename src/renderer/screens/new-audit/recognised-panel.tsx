import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { countedEntries, ITEM_KIND_WORDS, type Preview } from '../../../shared/audits.ts';
import { KIND_ROLES } from '../../../shared/columns.ts';
import { counted, formatCount } from '../../../shared/format.ts';
import { ITEM_KINDS, type ItemKind } from '../../../shared/verdicts.ts';
import { Banner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { OptionalSelect } from '../../components/fields.tsx';
import { Facts, Panel } from '../../components/page.tsx';
import { ReasonList } from '../../components/reason-list.tsx';
import type { Column } from '../../components/table/columns.tsx';
import { PlainTable } from '../../components/table/plain-table.tsx';
import { describeColumn, ROLE_WORDS } from './column-picker.tsx';

const COUNTS = [
  ['toCheck', 'To check'],
  ['notCheckable', 'Cannot be checked'],
  ['leftOut', 'Left out'],
  ['skipped', 'Skipped'],
] as const;

/** The command line takes any other by name. */
const ENCODINGS: [name: string, words: string][] = [
  ['windows-1252', 'Western (Windows-1252)'],
  ['macintosh', 'Western (Mac Roman)'],
  ['cp850', 'Western (DOS 850)'],
  ['windows-1256', 'Arabic (Windows-1256)'],
  ['windows-1257', 'Baltic (Windows-1257)'],
  ['windows-1250', 'Central European (Windows-1250)'],
  ['gb18030', 'Chinese, simplified (GB 18030)'],
  ['big5', 'Chinese, traditional (Big5)'],
  ['windows-1251', 'Cyrillic (Windows-1251)'],
  ['windows-1253', 'Greek (Windows-1253)'],
  ['windows-1255', 'Hebrew (Windows-1255)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['euc-kr', 'Korean (EUC-KR)'],
  ['windows-874', 'Thai (Windows-874)'],
  ['windows-1254', 'Turkish (Windows-1254)'],
  ['utf-8', 'Unicode (UTF-8)'],
  ['windows-1258', 'Vietnamese (Windows-1258)'],
];

export function RecognisedPanel({
  preview,
  encoding,
  onEncoding,
  onColumns,
}: {
  preview: Preview;
  encoding: string | undefined;
  onEncoding: (encoding: string | undefined) => void;
  onColumns: () => void;
}): ReactNode {
  const { kind, files, items, reasons, notices, columns } = preview;
  const present = ITEM_KINDS.filter((itemKind) => Object.values(items[itemKind]).some(Boolean));
  const counts: Column<ItemKind>[] = [
    {
      name: 'Found',
      cell: (itemKind) => <strong className="capital">{ITEM_KIND_WORDS[itemKind].many}</strong>,
    },
    ...COUNTS.map(([key, name]): Column<ItemKind> => ({
      name,
      className: 'right',
      cell: (itemKind) => formatCount(items[itemKind][key]),
    })),
  ];
  return (
    <div className="stack">
      <Panel
        title="What was recognised"
        aside={
          files.length > 1 && (
            <small>
              {counted(files.length, 'file')}, {countedEntries(preview.entries, kind)}
            </small>
          )
        }
      >
        <ul className="stack tight">
          {files.map((file, index) => (
            <li key={index} className="file-line">
              <span className="state-icon tone-neutral">
                <FileText size={20} />
              </span>
              <span className="grow">
                <strong className="truncate" title={file.name}>
                  {file.name}
                </strong>
                <small>
                  {file.formatName} · {countedEntries(file.entries, kind)}
                </small>
              </span>
            </li>
          ))}
        </ul>
        {present.length > 0 && (
          <PlainTable label="Items found" columns={counts} rows={present} rowKey={String} />
        )}
        {notices.map((notice) => (
          <Banner key={notice.text} tone="warning">
            {notice.text}
          </Banner>
        ))}
        {(encoding !== undefined || notices.some(({ code }) => code.startsWith('encoding-'))) && (
          <OptionalSelect
            label="Encoding"
            none="Not chosen"
            options={ENCODINGS}
            value={encoding}
            onChange={onEncoding}
          />
        )}
        {reasons.length > 0 && <ReasonList reasons={reasons} />}
      </Panel>
      {columns && (
        <Panel
          title="Columns"
          aside={
            <Button small onPress={onColumns}>
              Change the columns…
            </Button>
          }
        >
          <Facts
            facts={Object.fromEntries(
              KIND_ROLES[kind].map((role) => {
                const column = columns.columns.find(({ position }) => position === columns.roles[role]);
                const none = role === 'id' && 'None, so row numbers stand in';
                return [ROLE_WORDS[role], column ? describeColumn(column) : none];
              }),
            )}
          />
          {columns.carry && (
            <Facts
              facts={{
                Carried:
                  columns.columns
                    .filter(({ position }) => columns.carry?.chosen.includes(position))
                    .map(describeColumn)
                    .join(', ') ||
                  'None. Change the columns to carry your own, such as a name, into the results.',
              }}
            />
          )}
        </Panel>
      )}
    </div>
  );
}
