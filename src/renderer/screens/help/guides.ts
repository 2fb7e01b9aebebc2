// The pages under docs/, which the build compiles to components (see electron.vite.config.ts).
import type { MDXContent } from 'mdx/types.js';

export interface Guide {
  /** As other pages link to it, such as "vault-guide.md". */
  file: string;
  title: string;
  /** The Markdown, for searching. */
  source: string;
  Content: MDXContent;
}

const pages = import.meta.glob<{ default: MDXContent; source: string }>('../../../../docs/*.md', {
  eager: true,
});
const images = import.meta.glob<string>('../../../../docs/images/*.png', { eager: true, import: 'default' });

export const isHowTo = ({ file }: Guide): boolean => file.endsWith('-guide.md');

/** The how-to guides first, and then the reference, each by title. */
export const GUIDES: Guide[] = Object.entries(pages)
  .map(([path, { default: Content, source }]) => ({
    file: path.slice(path.lastIndexOf('/') + 1),
    title: /^# (.+)/m.exec(source)?.[1] ?? path,
    source,
    Content,
  }))
  .sort(
    (first, second) =>
      Number(isHowTo(second)) - Number(isHowTo(first)) || first.title.localeCompare(second.title),
  );

export function guidesAbout(search: string): Guide[] {
  const words = search.toLowerCase().split(/\s+/);
  return GUIDES.filter(({ source }) => words.every((word) => source.toLowerCase().includes(word)));
}

/** Where the build put a picture that a page names. */
export function imageAddress(path: string): string | undefined {
  return images[`../../../../docs/${path}`];
}
