import type { MDXComponents } from 'mdx/types.js';
import { createContext, use, useEffect, useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { LinkButton } from '../../components/button.tsx';
import { SearchField } from '../../components/fields.tsx';
import { Page } from '../../components/page.tsx';
import { GUIDES, guidesAbout, imageAddress, isHowTo, type Guide } from './guides.ts';
import './help.css';

interface Place {
  guide: Guide;
  /** A heading's ID. */
  section?: string;
}

const Reading = createContext<{ guide: Guide; open: (place: Place) => void } | null>(null);

/** The window cannot navigate, so a link to anything but a guide is text, with its address if it is on the web. */
function GuideLink({ href = '', children }: ComponentProps<'a'>): ReactNode {
  const reading = use(Reading);
  const [file, section] = href.split('#');
  const guide = file ? GUIDES.find((other) => other.file === file) : reading?.guide;
  if (guide) return <LinkButton onPress={() => reading?.open({ guide, section })}>{children}</LinkButton>;
  return (
    <>
      {children}
      {URL.canParse(href) && children !== href && ` (${href})`}
    </>
  );
}

/** The screen has its own h1, so each of a guide's headings goes down a level. */
const ELEMENTS: MDXComponents = {
  h1: 'h2',
  h2: 'h3',
  h3: 'h4',
  h4: 'h5',
  a: GuideLink,
  img: ({ src = '', alt }: ComponentProps<'img'>) => <img src={imageAddress(src)} alt={alt} />,
  // A table's corner is often blank, and a header must have text.
  th: ({ children, ...props }: ComponentProps<'th'>) =>
    children ? <th {...props}>{children}</th> : <td>{children}</td>,
};

export default function Help(): ReactNode {
  const [search, setSearch] = useState('');
  const [place, setPlace] = useState<Place>();
  const article = useRef<HTMLElement>(null);
  const guide = place?.guide ?? (GUIDES[0] as Guide);
  const found = guidesAbout(search);

  // The keyboard and a screen reader go on from the heading that was asked for.
  useEffect(() => {
    if (!place) return;
    const heading = place.section ? document.getElementById(place.section) : null;
    const start = heading ?? (article.current?.firstElementChild as HTMLElement);
    start.tabIndex = -1;
    start.scrollIntoView();
    start.focus({ preventScroll: true });
  }, [place]);

  return (
    <Page
      title="Help"
      actions={<SearchField label="Search the guides" value={search} onChange={setSearch} />}
    >
      <div className="help">
        <nav aria-label="Guides">
          {found.length === 0 && <output className="muted">No guide has those words.</output>}
          {[...Map.groupBy(found, (other) => (isHowTo(other) ? 'How to' : 'Reference'))].map(
            ([group, guides]) => (
              <div key={group}>
                <p className="nav-heading">{group}</p>
                {guides.map((other) => (
                  <button
                    key={other.file}
                    type="button"
                    aria-current={other === guide && 'page'}
                    onClick={() => setPlace({ guide: other })}
                  >
                    {other.title}
                  </button>
                ))}
              </div>
            ),
          )}
        </nav>
        <article ref={article} className="card guide">
          <Reading value={{ guide, open: setPlace }}>
            <guide.Content components={ELEMENTS} />
          </Reading>
        </article>
      </div>
    </Page>
  );
}
