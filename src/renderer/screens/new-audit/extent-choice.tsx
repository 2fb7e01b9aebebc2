import type { ReactNode } from 'react';
import type { Extent } from '../../../shared/audits.ts';
import { Segments } from '../../components/fields.tsx';

const WORDS: Record<Extent, { name: string; meaning: string }> = {
  whole: {
    name: 'The whole series',
    meaning: 'It takes the place of the last file. A task whose row it lacks is closed as gone.',
  },
  partial: {
    name: 'A spot check',
    meaning: 'It opens and fixes tasks for the rows that it holds. All other tasks stay as they are.',
  },
  older: {
    name: 'An older file',
    meaning: 'A later file of this series has been audited since, so this one undoes none of its fixes.',
  },
};

interface Props {
  series: string;
  /** What the file is taken for, unless the user says. */
  usual: Extent;
  whole: boolean | undefined;
  onChange: (whole: boolean | undefined) => void;
}

export function ExtentChoice({ series, usual, whole, onChange }: Props): ReactNode {
  const other = usual === 'older' ? 'older' : 'partial';
  const chosen = (whole ?? usual === 'whole') ? 'whole' : other;
  return (
    <div className="field extent">
      <span className="field-label">What this file is to “{series}”</span>
      <Segments<Extent>
        label="What this file is"
        value={chosen}
        options={(['whole', other] as const).map((extent) => [extent, WORDS[extent].name])}
        onChange={(extent) => onChange(extent === usual ? undefined : extent === 'whole')}
      />
      <small>{WORDS[chosen].meaning}</small>
    </div>
  );
}
