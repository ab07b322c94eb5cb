import { memo, type ReactNode } from 'react'
import ReactMarkdown, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { call } from '../../api.ts'
import { attempt } from '../../ui/attempt.ts'
import { Code } from './Code.tsx'
import type { MarkdownProps } from './Markdown.tsx'
import { Marker, Marks, Verbatim, wrapStandIns } from './markers.tsx'
import { inSteps, needsWhole, pieces, tooDense, withMarkers, withStandIns } from './source.ts'
import './Formatted.css'

export function Formatted({ text, marks, streaming }: MarkdownProps): ReactNode {
  const source = withStandIns(text, marks)
  const cut = pieces(source)
  const dense = tooDense(cut)
  const shown = !streaming && !dense.includes(true) && needsWhole(source) ? [source] : cut
  return (
    <div className="markdown" dir="auto">
      <Marks value={marks}>
        {shown.map((piece, index) =>
          dense[index] ? (
            <div key={index} className="plain-text">
              <Verbatim source={piece} />
            </div>
          ) : (
            <Piece key={index} source={streaming && index === shown.length - 1 ? inSteps(piece) : piece} />
          ),
        )}
      </Marks>
    </div>
  )
}

/** Raw HTML stays text, an image becomes a link, and a link opens in the browser: nothing here loads anything. */
const components: Components = {
  a: ({ href, children }) => <Link url={href}>{children}</Link>,
  img: ({ src, alt }) => <Link url={src}>Image: {withMarkers(alt || 'untitled')}</Link>,
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label="Done" />,
  mark: Marker,
  pre: Code,
}

const Piece = memo(({ source }: { source: string }) => (
  <ReactMarkdown remarkPlugins={[remarkGfm]} rehypePlugins={[() => wrapStandIns]} components={components}>
    {source}
  </ReactMarkdown>
))

function Link({ url = '', children }: { url?: string; children: ReactNode }): ReactNode {
  if (!/^https?:\/\//i.test(url)) return children
  return (
    <a
      href={url}
      title={url}
      onClick={(event) => {
        event.preventDefault()
        void attempt(call('window.openLink', { url }))
      }}
    >
      {children}
    </a>
  )
}
