import { User } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useQuery } from '../data/use-query.ts';
import { Button } from './button.tsx';
import { TextField } from './fields.tsx';

const MOST_OFFERED = 8;

/** Offers the workspace's owners, narrowed by what has been typed. */
export function OwnerField(props: Omit<ComponentProps<typeof TextField>, 'label'>): ReactNode {
  const typed = props.value.trim().toLowerCase();
  const offered = (useQuery('owners', {}).data ?? [])
    .filter((owner) => owner.toLowerCase().includes(typed))
    .slice(0, MOST_OFFERED);
  return (
    <div className="stack tight">
      <TextField {...props} label="Owner" maxLength={200} />
      {offered.length > 0 && (
        <ul className="row known-owners" aria-label="Known people">
          {offered.map((owner) => (
            <li key={owner}>
              <Button small icon={User} onPress={() => props.onChange(owner)}>
                <span className="truncate">{owner}</span>
              </Button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
