import type { ReactNode } from 'react'

/** Characters that show as nothing, pass for a space or reorder the text around them. Tabs and line feeds are plain. */
const INVISIBLE = /([[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}]--[\t\n ]])/v

/** Text that the person must be able to read exactly, with every invisible character spelled out. */
export function Exact({ children }: { children: string }): ReactNode {
  return children.split(INVISIBLE).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <mark key={index} className="prompt-invisible">
        U+{part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}
      </mark>
    ),
  )
}
