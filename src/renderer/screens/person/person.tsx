import { FileText, UserX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Harm } from '../../../shared/exposures.ts';
import { counted, formatCount, formatDay, joined } from '../../../shared/format.ts';
import { HARM_WORDS, type PersonPage, type PersonRow } from '../../../shared/people.ts';
import { isOpenStatus, isOutstanding } from '../../../shared/tasks.ts';
import { useApp } from '../../app/context.ts';
import { DemoBadge } from '../../components/audit-labels.tsx';
import { Badge, VerdictBadge, type Tone } from '../../components/badge.tsx';
import { Banner } from '../../components/banner.tsx';
import { DialogButton } from '../../components/dialog.tsx';
import { Page, Panel } from '../../components/page.tsx';
import { RequireChange } from '../../components/require-change.tsx';
import { SaveButton } from '../../components/save-button.tsx';
import { Answer, Empty } from '../../components/states.tsx';
import { StatusBadge } from '../../components/status-badge.tsx';
import { Lines } from '../../components/table/columns.tsx';
import { PlainTable } from '../../components/table/plain-table.tsx';
import { call } from '../../data/bridge.ts';
import { useQuery } from '../../data/use-query.ts';
import { FoldedExposure } from '../exposures/exposure-list.tsx';
import { EntryLink } from '../overview/entry-link.tsx';
import { EraseDialog } from '../overview/erase-dialog.tsx';
import { Holders } from '../overview/shared-passwords.tsx';
import { loginWords } from '../result/table/words.ts';

const MOST_LISTED = 300;
const HARM_TONES: Partial<Record<Harm, Tone>> = {
  malware: 'danger',
  cleartext: 'dictionary',
  hashed: 'warning',
  unknown: 'warning',
};

export default function Person({ person }: { person: string }): ReactNode {
  const { navigate } = useApp();
  const leave = (): void => navigate({ screen: 'overview' });
  const query = useQuery('person', { text: person, limit: MOST_LISTED });
  const { name = person, logins = 0, demo } = query.data ?? {};

  return (
    <Page
      title={name}
      badges={demo && <DemoBadge />}
      lead="As the latest audit of each series has them."
      actions={
        <>
          <DialogButton
            icon={UserX}
            dialog={(close) => <EraseDialog person={person} onErased={leave} onClose={close} />}
          >
            Erase…
          </DialogButton>
          {logins > 0 && (
            <>
              <SaveButton icon={FileText} run={() => call('savePersonHandouts', { person })}>
                Save their handout…
              </SaveButton>
              <RequireChange on={{ person }} />
            </>
          )}
        </>
      }
    >
      <Answer query={query}>
        {(page) =>
          page.total === 0 ? (
            <Empty card icon={UserX} title="No series holds anything of theirs now">
              An earlier audit may still name them.
            </Empty>
          ) : (
            <>
              <Exposures page={page} />
              <Rows page={page} />
              <Shared page={page} />
            </>
          )
        }
      </Answer>
    </Page>
  );
}

/** Why the person has no exposures to list, and how little that may prove. */
function whyNone({ rows }: PersonPage): string {
  const verdicts = rows.flatMap(({ row, isOwned }) => (row.entry || isOwned ? [] : row.verdict));
  if (verdicts.some((verdict) => verdict === 'exposed' || verdict === 'possible'))
    return 'They have a match, but its source named no exposure.';
  return verdicts.includes('not-found')
    ? 'Their address or card was found in none. No source knows every exposure.'
    : 'Their address or card has not been looked up, so they may be in exposures.';
}

function Exposures({ page }: { page: PersonPage }): ReactNode {
  const { exposures, rows } = page;
  // What an exposure did with passwords means nothing for a customer's card.
  const isCustomer = rows.every(({ row }) => row.subject === 'card');
  return (
    <>
      {!isCustomer && exposures[0]?.harm === 'malware' && (
        <Banner tone="danger" title="They are in a malware log.">
          Such malware takes every password saved on a device, even those that are “not found” below. Have
          their devices checked before changing anything.
        </Banner>
      )}
      <Panel title="Exposures" aside={exposures.length > 1 && <small>Worst first</small>}>
        {exposures.length === 0 && <p className="muted">{whyNone(page)}</p>}
        {exposures.map((exposure) => (
          <FoldedExposure
            key={exposure.id}
            exposure={exposure}
            badge={
              (!isCustomer || exposure.harm === 'malware') && (
                <Badge tone={HARM_TONES[exposure.harm]}>{HARM_WORDS[exposure.harm]}</Badge>
              )
            }
          />
        ))}
      </Panel>
    </>
  );
}

function aboutRow({ row: { entry, items }, isOwned }: PersonRow): string {
  const card = items[0]?.card;
  const what = entry ? loginWords(entry) : card ? `${card.brand} ${card.last4}` : 'Address';
  return joined(' · ', [isOwned && 'As its owner', what]);
}

function Rows({ page: { rows, total, logins } }: { page: PersonPage }): ReactNode {
  const open = rows.filter(({ row }) => row.entry && isOpenStatus(row.status)).length;
  return (
    <>
      <div className="row spread">
        <h2>{logins > 0 ? 'Logins and addresses' : 'Cards and addresses'}</h2>
        <small>
          {total > rows.length
            ? `The most urgent ${formatCount(rows.length)} of ${formatCount(total)}`
            : logins > 0 && `${counted(logins, 'login')}, ${formatCount(open)} open`}
        </small>
      </div>
      <PlainTable
        label="What the series hold"
        rows={rows.map((one, place) => ({ ...one, place }))}
        rowKey={({ place }) => place}
        columns={[
          {
            name: 'Name',
            cell: (one) => (
              <div className="link-and-note">
                <EntryLink entry={{ auditId: one.auditId, label: one.row.title }} />
                <small className="truncate">{aboutRow(one)}</small>
              </div>
            ),
          },
          {
            name: 'Series',
            width: 130,
            className: 'roomy-only',
            cell: ({ series }) => <Lines first={series} />,
          },
          {
            name: 'Verdict',
            width: 130,
            cell: ({ row }) => (
              <VerdictBadge verdict={row.verdict} hasTask={isOutstanding(row.status)} bare />
            ),
          },
          {
            name: 'Task',
            width: 150,
            cell: ({ row: { status, priority, subject, due, overdue } }) =>
              status && (
                <div className="link-and-note">
                  <StatusBadge status={status} priority={priority} subject={subject} />
                  {due && <small>{`${overdue ? 'Overdue since' : 'Due'} ${formatDay(due)}`}</small>}
                </div>
              ),
          },
          {
            name: 'Why',
            className: 'wide-only',
            cell: ({
              row: {
                faults: [first, ...others],
                why,
              },
            }) =>
              first ? (
                <Lines first={first} second={others.join(' · ')} />
              ) : (
                <small className="two-lines">{why[0]}</small>
              ),
          },
        ]}
      />
    </>
  );
}

function Shared({ page: { shared, logins } }: { page: PersonPage }): ReactNode {
  if (logins === 0) return null;
  return (
    <Panel title="Passwords that they share">
      {shared.length === 0 && <p className="muted">None was found in the latest audits.</p>}
      <ul className="divided shared-passwords">
        {shared.map((holders, index) => {
          const others = holders.filter(({ isTheirs }) => !isTheirs).length;
          return (
            <li key={index}>
              <div className="stack tight">
                <strong>{counted(holders.length, 'login')}</strong>
                <small>{others > 0 ? `${formatCount(others)} not theirs` : 'All theirs'}</small>
              </div>
              <Holders entries={holders} />
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
