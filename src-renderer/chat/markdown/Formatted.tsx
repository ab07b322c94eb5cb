import type { Element, Root } from 'hast'
import { findAndReplace } from 'hast-util-find-and-replace'
import { toText } from 'hast-util-to-text'
import { createContext, memo, type ReactNode, use } from 'react'
import ReactMarkdown, { type Components } from 'react-markdown'
import rehypeHighlight from 'rehype-highlight'
import remarkGfm from 'remark-gfm'
import { MARKER, type Mark } from '../../../src-preload/contract/text.ts'
import { call } from '../../api.ts'
import { MarkerChip } from '../../secrets/MarkerChip.tsx'
import { attempt } from '../../ui/attempt.ts'
import { CopyButton } from '../../ui/CopyButton.tsx'
import type { MarkdownProps } from './Markdown.tsx'
import { inSteps, isTooDense, markIndexOf, pieces, STAND_INS, withMarkers, withStandIns } from './source.ts'
import './Formatted.css'

const Marks = createContext<Mark[]>([])

export function Formatted({ text, marks, streaming }: MarkdownProps): ReactNode {
  const source = withStandIns(text, marks)
  const cut = pieces(source)
  // Only as a whole can a link or a footnote find its definition.
  const shown = streaming || cut.some(isTooDense) ? cut : [source]
  return (
    <div className="markdown" dir="auto">
      <Marks value={marks}>
        {shown.map((piece, index) =>
          isTooDense(piece) ? (
            <Unformatted key={index} source={piece} />
          ) : (
            <Piece key={index} source={streaming && index === shown.length - 1 ? inSteps(piece) : piece} />
          ),
        )}
      </Marks>
    </div>
  )
}

// Made once: as a plugin, it would register all its languages again for every text.
const highlight = rehypeHighlight()

function wrapStandIns(tree: Root): void {
  const wrap = (value: string): Element => ({
    type: 'element',
    tagName: 'mark',
    properties: {},
    children: [{ type: 'text', value }],
  })
  findAndReplace(tree, [STAND_INS, wrap])
}

/** Raw HTML stays text, an image becomes a link, and a link opens in the browser: nothing here loads anything. */
const components: Components = {
  a: ({ href, children }) => <Link url={href}>{children}</Link>,
  img: ({ src, alt }) => <Link url={src}>Image: {withMarkers(alt || 'untitled')}</Link>,
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label="Done" />,
  mark: ({ children }) => <Marker index={markIndexOf(String(children))} />,
  pre: ({ node, children }) => (
    <div className="markdown-code">
      <pre className="code-block">{children}</pre>
      {node && <CopyButton label="Copy code" text={withMarkers(toText(node)).replace(/\n$/, '')} />}
    </div>
  ),
}

const Piece = memo(({ source }: { source: string }) => (
  <ReactMarkdown
    remarkPlugins={[remarkGfm]}
    rehypePlugins={[() => highlight, () => wrapStandIns]}
    components={components}
  >
    {source}
  </ReactMarkdown>
))

function Unformatted({ source }: { source: string }): ReactNode {
  return (
    <div className="plain-text">
      {source
        .split(STAND_INS)
        .map((part, index) => (index % 2 ? <Marker key={index} index={markIndexOf(part)} /> : part))}
    </div>
  )
}

function Marker({ index }: { index: number }): ReactNode {
  const label = use(Marks)[index]
  return label ? <MarkerChip label={label} /> : MARKER
}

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
