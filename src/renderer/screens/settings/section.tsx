import { useId, type ReactNode } from 'react';
import './settings.css';

export function Section({
  title,
  about,
  children,
}: {
  title: string;
  about?: string;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <section className="setting" aria-labelledby={id}>
      <div>
        <h2 id={id}>{title}</h2>
        {about && <small>{about}</small>}
      </div>
      <div className="stack">{children}</div>
    </section>
  );
}
