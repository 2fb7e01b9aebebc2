import type { ReactNode } from 'react';
import type { ReportOptions } from '../../shared/reports.ts';
import { TextField } from './fields.tsx';

type Review = Pick<ReportOptions, 'reviewer' | 'reviewDate' | 'reviewResponse'>;

export function ReviewFields<Options extends Review>({
  options,
  onChange,
}: {
  options: Options;
  onChange: (options: Options) => void;
}): ReactNode {
  return (
    <>
      <TextField
        label="Reviewer"
        hint="The report says that a review is as typed, and is not a signature."
        maxLength={200}
        value={options.reviewer ?? ''}
        onChange={(reviewer) => onChange({ ...options, reviewer })}
      />
      <TextField
        label="Date of review"
        type="date"
        max="9999-12-31"
        value={options.reviewDate ?? ''}
        onChange={(day) => onChange({ ...options, reviewDate: day || undefined })}
      />
      <TextField
        label="Response"
        lines={2}
        maxLength={2000}
        value={options.reviewResponse ?? ''}
        onChange={(reviewResponse) => onChange({ ...options, reviewResponse })}
      />
    </>
  );
}
