import { useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import {
  REPORT_FORMATS,
  whomReportNames,
  type ReportFormat,
  type ReportOptions,
} from '../../../shared/reports.ts';
import { useApp } from '../../app/context.ts';
import { Select } from '../../components/fields.tsx';
import { SaveButton } from '../../components/save-button.tsx';
import { call } from '../../data/bridge.ts';

const FORMAT_WORDS: Record<ReportFormat, { name: string; use: string }> = {
  pdf: { name: 'PDF', use: 'A few pages, with the worst 50 rows.' },
  html: { name: 'HTML', use: 'One file for any browser, as in the preview.' },
  xlsx: { name: 'Excel workbook', use: 'For sorting and sharing out the work.' },
  csv: { name: 'CSV', use: 'Every row, for joining to your own records.' },
  json: { name: 'JSON', use: 'Every row, under a published schema.' },
  pack: { name: 'Signed evidence pack', use: 'PDF, CSV and JSON in a zip that anyone can verify.' },
};

export function SaveReport({ audit, options }: { audit: AuditSummary; options: ReportOptions }): ReactNode {
  const { state } = useApp();
  const [format, setFormat] = useState<ReportFormat>('pdf');
  const unpinnable = format === 'pack' && state.data?.signerFingerprint === null;
  return (
    <>
      <div className="field">
        <Select
          label="Format"
          value={format}
          options={REPORT_FORMATS.map((option) => [option, FORMAT_WORDS[option].name])}
          onChange={setFormat}
        />
        <small>
          {FORMAT_WORDS[format].use}
          {unpinnable && ' Its signer cannot be pinned, as the data key is held only in memory.'}
        </small>
        <small aria-live="polite">{whomReportNames(audit, options, format)}</small>
      </div>
      <SaveButton variant="primary" run={() => call('saveReport', { ...options, format })}>
        Save the report…
      </SaveButton>
    </>
  );
}
