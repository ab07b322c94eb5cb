import type { Element } from 'hast'
import { toJsxRuntime } from 'hast-util-to-jsx-runtime'
import { toText } from 'hast-util-to-text'
import { common, createLowlight } from 'lowlight'
import { memo, type ReactNode } from 'react'
import { Fragment, jsx, jsxs } from 'react/jsx-runtime'
import { CopyButton } from '../../ui/CopyButton.tsx'
import { Marker, Verbatim, wrapStandIns } from './markers.tsx'
import { hasLongLine, sections, withMarkers } from './source.ts'

const lowlight = createLowlight(common)

/** A `pre` element. It is highlighted in sections, so that only the last one is done again as it grows. */
export function Code({ node }: { node?: Element }): ReactNode {
  if (!node) return null
  const code = toText(node).replace(/\n$/, '')
  const language = String((node.children[0] as Element).properties.className).replace('language-', '')
  return (
    <div className="markdown-code">
      <pre className="code-block">
        <code>
          {sections(code).map((source, index) => (
            <Section key={index} source={source} language={language} />
          ))}
        </code>
      </pre>
      <CopyButton label="Copy code" text={withMarkers(code)} />
    </div>
  )
}

const Section = memo(({ source, language }: { source: string; language: string }) => (
  <span className="markdown-code-section">
    {lowlight.registered(language) && !hasLongLine(source) ? (
      highlighted(source, language)
    ) : (
      <Verbatim source={source} />
    )}
  </span>
))

function highlighted(source: string, language: string): ReactNode {
  const tree = lowlight.highlight(language, source)
  wrapStandIns(tree)
  return toJsxRuntime(tree, { Fragment, jsx, jsxs, components: { mark: Marker } })
}
