import { randomUUID } from 'node:crypto'
import { HEX, random } from '../fakes.ts'
import { pem, printing, token } from './values.ts'

function unchanged(lines, env = {}, files = {}) {
  const text = [lines].flat().join('\n')
  const printed = printing(text, { env: { SHOP_TOKEN: token, ...env }, exact: text })
  return { ...printed, files: { ...printed.files, ...files } }
}

export const harmless = {
  switches: unchanged('on 1 true off 0.1.0', { USE_TOKEN: 'on', HIDE_PASSWORD: '1', SECRET_MODE: 'true' }),
  'names that describe a credential': unchanged('8192 /var/lib false bearer', {
    MAX_TOKENS: '8192',
    TOKEN_LIMIT: '8192',
    SECRET_DIR: '/var/lib',
    TOKENIZERS_PARALLELISM: 'false',
    TOKEN_TYPE: 'bearer',
  }),
  'the path of a credential file': unchanged('/etc/shop/account.json', { APP_CREDENTIALS: '/etc/shop/account.json' }),
  'a plain key': unchanged('sorted by created', { ORDER_KEY: 'created' }),
  'a template': unchanged('paste-it-in-7', {}, { '.env.example': 'MAIL_TOKEN=paste-it-in-7\n' }),
  'the host of a known URL': unchanged('orders-db-7f3k2.eu-west-1.invalid:5432/shop', {
    DB_SECRET: `postgres://app:${random(20)}@orders-db-7f3k2.eu-west-1.invalid:5432/shop`,
  }),
  'the prefix of a known key': unchanged('sk-svcacct-production- is the prefix', {
    MODEL_KEY: `sk-svcacct-production-${random(40)}`,
  }),
  'the words of a passphrase': unchanged('correct horse battery', { KEY_PASSPHRASE: 'correct horse battery staple' }),
  'a known word, as two': unchanged('please change me', { ADMIN_PASSWORD: 'changeme' }),
  'the last four of a value': unchanged(`ends in ${token.slice(-4)}`),
  'the punctuation of a many-line value': unchanged('{ } [ ],', { APP_SECRET: `{\n"a": [\n"${random(30)}"\n],\n}` }),
  'an ending that starts a value': { env: { DB_PASSWORD: `ready${random(14)}` }, run: 'printf ready', exact: 'ready' },
  'hashes and ids': unchanged([
    `commit ${random(40, HEX)}`,
    `"integrity": "sha512-${random(86)}=="`,
    `{"key": "${randomUUID()}", "cacheKey": "${random(64, HEX)}", "etag": "${random(32)}"}`,
    `key: npm-linux-x64-${random(32, HEX)}`,
    `image@sha256:${random(64, HEX)}`,
  ]),
  'test results': unchanged(['PASS: ld-x86-64/property-x86-ibt1a-x32', 'PASS: gas/i386/pr21231b-x32-v2']),
  'packages and images': unchanged([
    `"node_modules/cookie": "sha512-${random(86)}=="`,
    `"jsonwebtoken": "github:shop/jwt#${random(40, HEX)}"`,
    `docker://alpine:3.18@sha256:${random(64, HEX)}`,
  ]),
  'text under or after a credential’s name': unchanged([
    '"password": "Must have 8-64 characters, such as A1b2"',
    '"password": "Wprowadz swoje haslo jeszcze raz"',
    `Revert the token ${random(40, HEX)}`,
    'private_key: ed25519.Ed25519PrivateKey,',
    'Run the tests with SECRET_WITH_UNSTABLE=1.',
  ]),
  'settings of a credential': unchanged('3600 12', { TOKEN_EXPIRES_IN: '3600', PASSWORD_SALT_ROUNDS: '12' }),
  sequences: unchanged(['Cookie: session=abc123', '"secret": "0123456789abcdef0123456789abcdef"']),
  'paging tokens': unchanged(
    ['nextPageToken', 'NextToken', 'continuation_token'].map((name) => `"${name}": "${random(60)}"`),
  ),
  'public keys': unchanged([
    pem('CERTIFICATE') + pem('PUBLIC KEY'),
    `ssh-ed25519 AAAA${random(64)} app@host`,
    `"publicKey": "${random(44)}"`,
    `pk_live_${random(24)}`,
  ]),
  'source code': unchanged([
    'const accessToken = await refreshAccessTokenIfExpired(session)',
    '  password: credentials.databaseAdministratorPassword,',
    'SECRET_KEY=os.environ.get("SECRET_KEY")',
    '    api_key=api_key,',
    'TOKEN=$(cat /run/secrets/token)',
    'export DB_PASSWORD="$1"',
    `headers: { Authorization: \`Bearer \${token}\` }`,
    'if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) {',
    '  return parseSomeRatherLongFunctionNameForKeys(pem)',
    '#define KEY_BRIGHTNESS_CYCLE 0x243',
    'npm_config_registry hf_hub_download sk-some-long-name-of-a-css-class-for-spinners',
  ]),
  placeholders: unchanged([
    'MAIL_TOKEN=<paste your token>',
    'OPENAI_API_KEY=sk-...',
    'DB_PASSWORD=changeme',
    'API_SECRET=your_secret_here',
    'EMPTY_PASSWORD=',
    'OLD_TOKEN=[REDACTED]',
    `ghp_${'x'.repeat(36)}`,
    'Authorization: Bearer YOUR_ACCESS_TOKEN',
    'postgres://user:password@localhost:5432/db',
    'https://***:***@git.invalid',
  ]),
  'URLs without passwords': unchanged([
    'http://localhost:3000/@scope/name',
    'https://shop.invalid:8443?to=a@b.invalid',
    'ssh://git@git.invalid:22/shop.git',
  ]),
  prompts: unchanged([
    'Password: ',
    'Enter passphrase for key /home/app/.ssh/id: ',
    'Authorization: required for this',
  ]),
}
