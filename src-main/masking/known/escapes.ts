// How programs write a value inside a URL, JSON, XML or a shell command. Each library escapes a different set.
type Escape = (value: string) => string

const hex = (character: string, digits: number): string => character.charCodeAt(0).toString(16).padStart(digits, '0')

const unicode = (character: string): string => `\\u${hex(character, 4)}`
const upperUnicode = (character: string): string => `\\u${hex(character, 4).toUpperCase()}`
const NOT_ASCII = /[\u0080-\uffff]/g

const percent: Escape = (value) =>
  encodeURIComponent(value).replace(/[!'()*]/g, (character) => `%${hex(character, 2).toUpperCase()}`)

const inLowerCase: Escape = (escaped) => escaped.replace(/%../g, (code) => code.toLowerCase())

const json: Escape = (value) => JSON.stringify(value).slice(1, -1)

const xml =
  (quote: string, apostrophe: string): Escape =>
  (value) =>
    value
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replaceAll('>', '&gt;')
      .replaceAll('"', quote)
      .replaceAll("'", apostrophe)

const eachByte =
  (write: (byte: number) => string): Escape =>
  (value) =>
    json(value).replace(/[\u0080-\uffff]+/g, (text) => [...Buffer.from(text)].map(write).join(''))

const ESCAPES: Record<string, Escape> = {
  'RFC 3986': percent,
  'RFC 3986 in lower case': (value) => inLowerCase(percent(value)),
  'encodeURIComponent in lower case': (value) => inLowerCase(encodeURIComponent(value)),
  "Python's quote": (value) => percent(value).replaceAll('%2F', '/'),
  "Python's and Go's query": (value) => percent(value).replaceAll('%20', '+'),
  encodeURIComponent,
  encodeURI,
  'HTML form': (value) => new URLSearchParams({ '': value }).toString().slice(1),

  JSON: json,
  'JSON in JSON': (value) => json(json(value)),
  "Python's JSON": (value) => json(value).replace(NOT_ASCII, unicode),
  "PHP's JSON": (value) => json(value).replace(NOT_ASCII, unicode).replaceAll('/', '\\/'),
  "Jackson's JSON": (value) => json(value).replace(NOT_ASCII, upperUnicode),
  "Go's JSON": (value) => json(value).replace(/[<>&]/g, unicode),
  "Gson's JSON": (value) => json(value).replace(/[<>&=']/g, unicode),
  ".NET's JSON": (value) => json(value.replace(/["<>&'+`\u0080-\uffff]/g, upperUnicode)).replaceAll('\\\\u', '\\u'),

  // For ASCII, these are hex with a separator.
  'every character': (value) => (value.match(NOT_ASCII) ? value.replace(/./gs, unicode) : value),
  'every character, in upper case': (value) => (value.match(NOT_ASCII) ? value.replace(/./gs, upperUnicode) : value),

  'XML text': xml('"', "'"),
  'XML attribute': xml('&quot;', "'"),
  XML: xml('&quot;', '&apos;'),
  HTML: xml('&quot;', '&#39;'),
  "Python's HTML": xml('&quot;', '&#x27;'),
  "PHP's HTML": xml('&quot;', '&#039;'),
  "Go's HTML": xml('&#34;', '&#39;'),

  'single quotes': (value) => value.replaceAll("'", `'\\''`),
  "Python's shlex": (value) => value.replaceAll("'", `'"'"'`),
  'double quotes': (value) => value.replace(/["$`\\]/g, '\\$&'),
  'printf %q': (value) => value.replace(/[ !"$&'()*,;<>?[\\\]^`{|}]/g, '\\$&'),
  'SQL and YAML': (value) => value.replaceAll("'", "''"),
  "Python's repr": (value) => value.replace(/['\\]/g, '\\$&'),
  "Python's bytes": eachByte((byte) => `\\x${byte.toString(16)}`),
  "git's and the shell's octal": eachByte((byte) => `\\${byte.toString(8)}`),
}

/** The ways in which `value` is written, itself aside. */
export function escapedForms(value: string): string[] {
  if (/^[\w.-]*$/.test(value)) return []
  return [...new Set(Object.values(ESCAPES).map((write) => write(value)))].filter((form) => form !== value)
}
