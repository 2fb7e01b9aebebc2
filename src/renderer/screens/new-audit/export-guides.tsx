import { LockKeyhole } from 'lucide-react';
import type { ReactNode } from 'react';
import { EXPORT_GUIDES } from '../../../shared/export-guides.ts';
import { Badge } from '../../components/badge.tsx';
import { Sentences } from '../../components/page.tsx';

export function ExportGuides(): ReactNode {
  return (
    <details className="disclosure">
      <summary>How to export from your password manager</summary>
      <div className="divided">
        <p className="muted">An encrypted export is best: no password touches the disk.</p>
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
    </details>
  );
}
