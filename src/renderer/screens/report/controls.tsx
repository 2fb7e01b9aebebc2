import { CircleAlert, CircleCheck, CircleMinus, ListChecks, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount } from '../../../shared/format.ts';
import {
  CONTROL_RESULT_WORDS,
  FRAMEWORKS,
  type ControlResult,
  type ReportOptions,
} from '../../../shared/reports.ts';
import { Badge, type Tone } from '../../components/badge.tsx';
import { Facts, Panel } from '../../components/page.tsx';
import { Answer, Empty } from '../../components/states.tsx';
import { useQuery } from '../../data/use-query.ts';

const LOOKS: Record<ControlResult['result'], { tone: Tone; icon: LucideIcon }> = {
  exceptions: { tone: 'danger', icon: CircleAlert },
  'no-exceptions': { tone: 'good', icon: CircleCheck },
  'not-assessed': { tone: 'neutral', icon: CircleMinus },
};

export function Controls({ options }: { options: ReportOptions }): ReactNode {
  const query = useQuery('controls', options, { live: false });
  return (
    <Answer query={query}>
      {(controls) => (
        <>
          {controls.length === 0 && (
            <Empty icon={ListChecks} title="No controls apply">
              The chosen frameworks have none for this kind of audit.
            </Empty>
          )}
          {[...Map.groupBy(controls, (control) => control.framework)].map(([framework, own]) => (
            <Panel key={framework} title={FRAMEWORKS[framework]}>
              <div className="divided">
                {own.map((control) => (
                  <Control key={`${control.reference} ${control.title}`} control={control} />
                ))}
              </div>
            </Panel>
          ))}
          <small>
            Each framework is scored on its own, since they conflict. A result is evidence for an assessor,
            not a statement of compliance.
          </small>
        </>
      )}
    </Answer>
  );
}

function Control({ control }: { control: ControlResult }): ReactNode {
  const { result, exceptions, exceptionCount, uncheckedCount } = control;
  const more = exceptionCount - exceptions.length;
  return (
    <details className="disclosure">
      <summary>
        <span className="row spread grow">
          <span>
            <strong>{control.reference}</strong> {control.title}
          </span>
          <Badge {...LOOKS[result]}>
            {CONTROL_RESULT_WORDS[result]}
            {exceptionCount > 0 && `: ${formatCount(exceptionCount)}`}
          </Badge>
        </span>
      </summary>
      <Facts
        facts={{
          'It asks': control.asks,
          Basis: control.basis,
          Exceptions:
            exceptions.map(({ label }) => label).join(', ') +
            (more > 0 ? `, and ${formatCount(more)} more` : ''),
          'Not checked': uncheckedCount > 0 && formatCount(uncheckedCount),
          'Cannot show': control.cannotShow,
        }}
      />
    </details>
  );
}
