import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import { takes } from '../../../shared/kinds.ts';
import { FRAMEWORK_IDS, FRAMEWORKS, type ReportOptions } from '../../../shared/reports.ts';
import { useApp } from '../../app/context.ts';
import { auditOption, earlierAudits } from '../../components/audit-labels.tsx';
import { OptionalSelect, TextField, Toggle, fieldsOf } from '../../components/fields.tsx';
import { Panel } from '../../components/page.tsx';
import { useQuery } from '../../data/use-query.ts';

interface Props {
  audit: AuditSummary;
  options: ReportOptions;
  onChange: (options: ReportOptions) => void;
}

export function OptionFields({ audit, options, onChange }: Props): ReactNode {
  const { audits, settings } = useApp();
  const all = audits.data ?? [];
  const narrowable = takes(audit.kind, 'folders') ? { id: audit.id } : null;
  const folders =
    useQuery('folders', narrowable)
      .data?.map(({ folder }) => folder)
      .filter(Boolean) ?? [];
  const owners = useQuery('progress', narrowable).data?.owners.flatMap(({ owner }) => owner ?? []) ?? [];
  const earlier = earlierAudits(all, audit);
  const previous = useQuery('previousAudit', { id: audit.id }).data;
  const { frameworks = FRAMEWORK_IDS, compareWith = previous?.id } = options;
  const field = fieldsOf(options, onChange);
  const change = (changed: Partial<ReportOptions>): void => onChange({ ...options, ...changed });

  return (
    <Panel title="Options">
      <TextField label="Organisation" maxLength={200} {...field('organisation')} />
      <TextField label="Prepared by" maxLength={200} {...field('preparer')} />
      <TextField
        label="Marking on each page"
        maxLength={60}
        {...field('marking')}
        value={options.marking ?? settings.data?.marking ?? ''}
      />
      <TextField label="Scope, in your words" lines={2} maxLength={2000} {...field('scope')} />
      {folders.length > 0 && (
        <OptionalSelect
          label="Folder"
          none="All folders"
          value={options.folder}
          options={folders.map((folder) => [folder, folder])}
          onChange={(folder) => change({ folder })}
        />
      )}
      {owners.length > 0 && (
        <OptionalSelect
          label="Owner"
          none="All owners"
          value={options.owner}
          options={owners.map((owner) => [owner, owner])}
          onChange={(owner) => change({ owner })}
        />
      )}
      {earlier.length > 0 && (
        <OptionalSelect
          label="Compare with"
          none="No comparison"
          value={compareWith ?? undefined}
          options={earlier.map(auditOption)}
          onChange={(id) => change({ compareWith: id ?? null })}
        />
      )}
      {previous && (
        <Toggle
          label="List only what is new"
          hint="Since the previous audit. Counts and controls stay whole."
          checked={options.onlyNew ?? false}
          onChange={(onlyNew) => change({ onlyNew })}
        />
      )}
      <Toggle
        label="Pseudonyms in place of names"
        checked={options.pseudonyms ?? false}
        onChange={(pseudonyms) => change({ pseudonyms })}
      />
      <fieldset className="frameworks">
        <legend className="field-label">Frameworks</legend>
        {FRAMEWORK_IDS.map((id) => (
          <Toggle
            key={id}
            box
            label={FRAMEWORKS[id]}
            checked={frameworks.includes(id)}
            disabled={frameworks.length === 1 && frameworks.includes(id)}
            onChange={(checked) =>
              change({
                frameworks: FRAMEWORK_IDS.filter((other) =>
                  other === id ? checked : frameworks.includes(other),
                ),
              })
            }
          />
        ))}
      </fieldset>
    </Panel>
  );
}
