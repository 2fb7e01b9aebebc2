import type { ReactNode } from 'react';
import type { ReportOptions } from '../../shared/reports.ts';
import { TextField, fieldsOf } from './fields.tsx';

type Review = Pick<ReportOptions, 'reviewer' | 'reviewDate' | 'reviewResponse'>;

export function ReviewFields<Options extends Review>({
  options,
  onChange,
}: {
  options: Options;
  onChange: (options: Options) => void;
}): ReactNode {
  const field = fieldsOf<Review>(options, (review) => onChange({ ...options, ...review }));
  return (
    <>
      <TextField
        label="Reviewer"
        hint="The report says that a review is as typed, and is not a signature."
        maxLength={200}
        {...field('reviewer')}
      />
      <TextField
        label="Date of review"
        type="date"
        max="9999-12-31"
        value={options.reviewDate ?? ''}
        onChange={(day) => onChange({ ...options, reviewDate: day || undefined })}
      />
      <TextField label="Response" lines={2} maxLength={2000} {...field('reviewResponse')} />
    </>
  );
}
