import { createContext, use, useEffect, useId, useRef, type ReactNode } from 'react';

interface PageProps {
  title: string;
  badges?: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  narrow?: boolean;
  children: ReactNode;
}

/** True in a tab of a larger page, which has the title. */
export const WithinPage = createContext(false);

export function Page({ title, badges, lead, actions, narrow, children }: PageProps): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  const isWithin = use(WithinPage);

  // After a change of screen, the keyboard and a screen reader start from its title.
  useEffect(() => {
    const keepsFocus = document.activeElement?.closest('[role="dialog"], [role="tablist"]');
    if (!keepsFocus) (heading.current ?? document.querySelector('h1'))?.focus();
  }, []);

  return (
    <div className={narrow ? 'page narrow' : 'page'}>
      <div className="page-head">
        <div>
          <div className="row">
            {isWithin ? (
              lead && <p className="muted">{lead}</p>
            ) : (
              <h1 ref={heading} tabIndex={-1}>
                {title}
              </h1>
            )}
            {badges}
          </div>
          {lead && !isWithin && <p className="muted">{lead}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

export function Panel({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <section className="card panel" aria-labelledby={id}>
      <div className="row spread">
        <h2 id={id}>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** Names and values. One with no value is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).flatMap(([name, value]) =>
        value ? [<dt key={name}>{name}</dt>, <dd key={`${name} value`}>{value}</dd>] : [],
      )}
    </dl>
  );
}

/** A list of sentences. */
export function Sentences({ lines, ordered }: { lines: readonly string[]; ordered?: boolean }): ReactNode {
  const items = lines.map((line, index) => <li key={index}>{line}</li>);
  return ordered ? <ol className="steps">{items}</ol> : <ul className="bullets">{items}</ul>;
}
