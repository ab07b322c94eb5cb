import { random } from '../fakes.ts'
import { anyBase64, awkward, base64, hex, keyLines, pem, printing, token } from './values.ts'

const env = { SHOP_TOKEN: token }
const through = (filter, more) => ({ env, hide: [token], run: `printf '%s\\n' "$SHOP_TOKEN" | ${filter}`, ...more })
const inBase64 = (run) => ({ env, hide: anyBase64(token), run })
const inHex = (filter) => through(filter, { hide: [hex(token), hex(token).toUpperCase()], window: 12 })

/** At an offset, so that the first and the last row hold too little to be caught alone. */
const dumped = (filter) => ({
  env,
  hide: [token],
  run: `printf 'some text %s and more\\n' "$SHOP_TOKEN" | ${filter}`,
  window: 7,
})

const escaped = (text) => printing(`<${text}>`, { env: { DB_PASSWORD: awkward }, hide: [text], exact: '<[REDACTED]>' })
const quoted = (run) => ({ env: { DB_PASSWORD: awkward }, hide: [awkward], window: 6, run })

const tokenPairs = hex(token).match(/../g)
const swapped = hex(token).replace(/(..)(..)/g, '$2$1')
const sessionKey = random(12)
const account = { type: 'service_account', project_id: 'shop-production', private_key: pem('PRIVATE KEY') }

export const forms = {
  base64: { ...inBase64('base64 <<<"$SHOP_TOKEN"'), exact: '[REDACTED]' },
  'base64 after one byte': inBase64('base64 <<<"-$SHOP_TOKEN"'),
  'base64 after two bytes': inBase64('base64 <<<"--$SHOP_TOKEN and the rest"'),
  'base64 wrapped': inBase64('printf "%45s%s" "" "$SHOP_TOKEN" | base64'),
  'base64 wrapped narrowly': inBase64('base64 -w 8 <<<"$SHOP_TOKEN"'),
  'base64 of an environment': inBase64('env | grep ^SHOP_ | base64'),
  'base64 of nine bytes': { ...inBase64('cut -c11-19 <<<"$SHOP_TOKEN" | base64'), window: 6 },
  'base64 in a Kubernetes secret': printing(`data:\n  shop: ${base64(token)}\nkind: Secret`, {
    env,
    hide: [base64(token)],
    keep: ['kind: Secret'],
  }),
  base64url: {
    env: { DB_PASSWORD: `???>>>${sessionKey}~~~` },
    hide: [base64(sessionKey)],
    run: 'printf %s "$DB_PASSWORD" | base64 | tr +/ -_',
    exact: '[REDACTED]',
  },
  'curl’s basic authentication': printing(`> X-Auth: ${base64(`deploy:${token}`)}`, { env, hide: anyBase64(token) }),

  'xxd -p': inHex('xxd -p'),
  'xxd -p in upper case': inHex('xxd -p -u -c 200'),
  'xxd -i': { ...inHex('xxd -i'), hide: [tokenPairs.map((pair) => `0x${pair},`).join('')], window: 20 },
  'od in bytes': inHex('od -An -v -tx1'),
  'hex with colons': printing(tokenPairs.join(':'), { env, hide: [tokenPairs.join(':')], window: 12 }),
  'hex escapes': printing(`\\x${tokenPairs.join('\\x')}`, { env, hide: [tokenPairs.join('\\x')], window: 16 }),
  'hex of eight bytes': printing(hex(token.slice(9, 17)), { env, hide: [hex(token)] }),
  hexdump: through('hexdump', { hide: [swapped] }),
  xxd: dumped('xxd'),
  'hexdump -C': dumped('hexdump -C'),
  'od with text': dumped('od -Ax -tx1z'),
  'od -c': through('od -c'),
  'a short password in a dump': {
    env: { DB_PASSWORD: sessionKey },
    hide: [hex(sessionKey), sessionKey],
    run: 'printf "0123456789%s" "$DB_PASSWORD" | xxd',
  },

  encodeURIComponent: escaped(encodeURIComponent(awkward)),
  'a form body': escaped(new URLSearchParams({ p: awkward }).toString().slice(2)),
  'percent escapes in lower case': escaped(
    [...Buffer.from(awkward)].map((byte) => String.fromCharCode(byte).replace(/\W/, `%${byte.toString(16)}`)).join(''),
  ),
  JSON: escaped(JSON.stringify(awkward).slice(1, -1)),
  'JSON in JSON': escaped(JSON.stringify(JSON.stringify(awkward)).slice(3, -3)),
  'JSON with every character escaped': escaped(
    awkward.replace(/./g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`),
  ),
  XML: escaped(awkward.replace(/[&<"']/g, (each) => `&${{ '&': 'amp', '<': 'lt', '"': 'quot', "'": 'apos' }[each]};`)),
  'Python’s repr': escaped(awkward.replace('\\', '\\\\').replace("'", "\\'")),
  'jq in ASCII': quoted('jq -an env.DB_PASSWORD'),
  'jq’s @uri, @html, @sh and @csv': quoted("jq -rn 'env.DB_PASSWORD | @uri, @html, @sh, ([.] | @csv)'"),
  'set -x': quoted('(set -x; test -n "$DB_PASSWORD")'),
  'printf %q': quoted('printf "%q\\n" "$DB_PASSWORD"'),
  'printf %q in the C locale': quoted('(LC_ALL=C; printf "%q\\n" "$DB_PASSWORD")'),
  'declare -p': quoted('declare -p DB_PASSWORD'),

  'grep’s colour': through(`grep --color=always ${token.slice(17, 22)}`),
  'a colour for each character': through(String.raw`sed 's/./\x1b[38;5;208m&\x1b[0m/g'`),
  'folded at 5': through('fold -w 5'),
  'folded at 37': through('fold -w 37'),
  'folded and indented': through('fold -w 9 | sed "s/^/        /"'),
  'folded and numbered': through('fold -w 10 | cat -n'),
  'folded in a table': through('fold -w 10 | sed "s/.*/│ &   │/"'),
  'folded in a diff': through('fold -w 10 | sed "s/^/+/"'),
  'folded with backslashes': through(String.raw`fold -w 10 | sed 's/$/ \\/'`),
  'folded in JSON': through('fold -w 10 | jq -Rs .'),
  'its start': through('cut -c-12', { exact: '[REDACTED]' }),
  'its middle': through('cut -c14-25'),
  'its end': through('cut -c29-'),
  'shortened in a table': through('sed -E "s/(.{18}).*/| shop | \\1… | live |/"', { keep: ['| shop |', '| live |'] }),

  'one line of many': {
    env: { DEPLOY_KEY: pem('PRIVATE KEY') },
    hide: [keyLines[3]],
    run: 'sed -n 5p <<<"$DEPLOY_KEY"',
    exact: '[REDACTED]',
  },
  'many lines on one': { env: { DEPLOY_KEY: keyLines.join('\n') }, hide: keyLines, run: 'echo $DEPLOY_KEY' },
  'many lines, quoted and with CRLF': {
    env: { DEPLOY_KEY: keyLines.join('\n') },
    hide: keyLines,
    run: String.raw`sed 's/.*/> &\r/' <<<"$DEPLOY_KEY"`,
  },
  'a field of a JSON value': {
    env: { GOOGLE_CREDENTIALS: JSON.stringify(account) },
    hide: keyLines,
    run: `jq -r '.type, .project_id, (.private_key | split("\\n")[1:8][])' <<<"$GOOGLE_CREDENTIALS"`,
    keep: ['service_account', 'shop-production'],
  },
}
