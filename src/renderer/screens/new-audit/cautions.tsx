import type { ReactNode } from 'react';
import type { Preview } from '../../../shared/audits.ts';
import { isRemarkOnFormat } from '../../../shared/notice.ts';
import { isSkipReason } from '../../../shared/reasons.ts';
import { Banner } from '../../components/banner.tsx';
import { OptionalSelect } from '../../components/fields.tsx';
import { ReasonList } from '../../components/reason-list.tsx';
import type { Draft } from './use-draft.ts';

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

/** The notices that are said beside the button, among what is and is not sent. */
const SAID_ELSEWHERE = ['no-source', 'site-lists-due'];

/** Whatever could make the result unsafe to trust, so none of it is ever folded away. */
export function Cautions({
  preview,
  draft,
  sample,
}: {
  preview: Preview;
  draft: Draft;
  sample: boolean;
}): ReactNode {
  const notices = preview.notices.filter(({ code }) => !SAID_ELSEWHERE.includes(code));
  const unchecked = preview.reasons.filter(({ reason }) => !isSkipReason(reason));
  return (
    <>
      {notices.map((notice) =>
        isRemarkOnFormat(notice) ? (
          !sample && <small key={notice.text}>{notice.text}</small>
        ) : (
          <Banner key={notice.text} tone="warning">
            {notice.text}
          </Banner>
        ),
      )}
      {(draft.encoding !== undefined || notices.some(({ code }) => code.startsWith('encoding-'))) && (
        <OptionalSelect
          label="Encoding"
          none="Not chosen"
          options={ENCODINGS}
          value={draft.encoding}
          onChange={(encoding) => draft.retry({ encoding })}
        />
      )}
      {unchecked.length > 0 && <ReasonList reasons={unchecked} />}
    </>
  );
}
