import { FlaskConical } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useApp } from '../app/context.ts';
import { Segments } from './fields.tsx';

/** Real and demo data are never mixed. Someone who has only tried the samples starts on the demo. */
export function useDemoChoice(): { demo: boolean; control: ReactNode } {
  const audits = useApp().audits.data ?? [];
  const [chosen, setChosen] = useState<'real' | 'demo'>();
  const anyDemo = audits.some((audit) => audit.demo);
  const value = chosen ?? (anyDemo && audits.every((audit) => audit.demo) ? 'demo' : 'real');
  return {
    demo: value === 'demo',
    control: anyDemo && (
      <Segments
        label="Data to show"
        value={value}
        onChange={setChosen}
        options={[
          ['real', 'Your data'],
          ['demo', 'Demo data', FlaskConical],
        ]}
      />
    ),
  };
}
