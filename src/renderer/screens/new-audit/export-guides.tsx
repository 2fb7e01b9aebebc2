import { LockKeyhole } from 'lucide-react';
import type { ReactNode } from 'react';
import { EXPORT_GUIDES } from '../../../shared/export-guides.ts';
import { Badge } from '../../components/badge.tsx';
import { Panel, Sentences } from '../../components/page.tsx';

export function ExportGuides(): ReactNode {
  return (
    <Panel
      title="How to export from your manager"
      aside={<small>An encrypted export is best: no password touches the disk.</small>}
    >
      <div className="divided">
        {EXPORT_GUIDES.map(({ manager, steps, recommended, encrypted }) => (
          <details key={manager} name="export-guide" className="disclosure">
            <summary>
              <span className="row spread grow">
                <strong>{manager}</strong>
                <span className="row">
                  <small>{recommended}</small>
                  {encrypted && (
                    <Badge tone="good" icon={LockKeyhole}>
                      Encrypted
                    </Badge>
                  )}
                </span>
              </span>
            </summary>
            <Sentences lines={steps} ordered />
          </details>
        ))}
      </div>
    </Panel>
  );
}
