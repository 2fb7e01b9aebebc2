import { Eye, EyeOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { DemoBadge } from '../../components/audit-labels.tsx';
import { Banner, ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { Form, TextField } from '../../components/fields.tsx';
import { Panel } from '../../components/page.tsx';
import { useCommand } from '../../data/use-command.ts';

export function DomainTest({ demo }: { demo: boolean }): ReactNode {
  const [domain, setDomain] = useState('');
  const { run, data, problem, pending } = useCommand('checkDomain');
  return (
    <Panel title="Check another domain">
      <Form className="row bottom" onSubmit={() => run({ demo, domain: domain.trim() })}>
        <div className="grow">
          <TextField
            label="Domain"
            placeholder="example.com"
            required
            maxLength={253}
            value={domain}
            onChange={setDomain}
          />
        </div>
        <Button type="submit" isPending={pending}>
          Check
        </Button>
      </Form>
      <ProblemBanner problem={problem} />
      {data && (
        <Banner
          role="status"
          tone={data.monitored ? 'good' : 'warning'}
          icon={data.monitored ? Eye : EyeOff}
          title={`${data.domain} is ${data.monitored ? '' : 'not '}monitored.`}
          actions={data.demo && <DemoBadge />}
        />
      )}
    </Panel>
  );
}
