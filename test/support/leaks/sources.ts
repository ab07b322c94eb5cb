import { random } from '../fakes.ts'
import { base64, pin } from './values.ts'

/** The value is printed bare, so only knowing it can mask it. */
function known(place) {
  const secret = random(30)
  const { env, files } = place(secret)
  return {
    env,
    files: { ...files, 'bare.txt': `${secret}\n` },
    run: 'cat bare.txt',
    hide: [secret],
    exact: '[REDACTED]',
  }
}

const variable = (name, value = (secret) => secret) => known((secret) => ({ env: { [name]: value(secret) } }))
const file = (name, text) => known((secret) => ({ files: { [name]: text(secret) } }))

export const sources = {
  PGPASSWORD: variable('PGPASSWORD'),
  MYSQL_PWD: variable('MYSQL_PWD'),
  'a name in camel case': variable('refreshToken'),
  'a name whose word is not last': variable('SECRET_KEY_BASE'),
  'a URL’s password': variable('CACHE', (secret) => `redis://:${secret}@cache.invalid:6379/0`),
  'a URL with several hosts': variable('MONGO', (secret) => `mongodb://app:${secret}@a.invalid:1,b.invalid:2/shop`),
  'a URL’s query': variable('JDBC', (secret) => `jdbc:postgresql://db.invalid/shop?user=app&password=${secret}`),
  'a connection string': variable('SQL', (secret) => `Server=db.invalid;User Id=app;Password=${secret};`),
  'a list of headers': variable('OTLP_HEADERS', (secret) => `api-key=${secret},team=shop`),
  'a list of options': variable('JAVA_OPTS', (secret) => `-Xmx1g -Ddb.password=${secret} -server`),
  'a MySQL address': variable('DSN', (secret) => `app:${secret}@tcp(db.invalid:3306)/shop`),
  'a JSON value': variable('SERVICES', (secret) => JSON.stringify({ db: [{ login: { password: secret } }] })),
  'basic authorization': variable('PROXY_AUTHORIZATION', (secret) => `Basic ${base64(`app:${secret}`)}`),

  '.env': file('.env', (secret) => `PORT=8080\nMAIL_TOKEN=${secret}\n`),
  '.env.production from Windows': file('.env.production', (secret) => `\ufeffMAIL_TOKEN = '${secret}'  # new\r\n`),
  '.envrc': file('.envrc', (secret) => `use nix\nexport MAIL_TOKEN="${secret}"\n`),
  'a name that .env sets twice': file('.env', (secret) => `MAIL_TOKEN=${secret}\nMAIL_TOKEN=${random(20)}\n`),
  'a line of .env that is commented out': file('.env', (secret) => `# MAIL_TOKEN=${secret}\n`),
  AWS: file('~/.aws/credentials', (secret) => `[work.eu]\naws_secret_access_key=${secret}\n`),
  npm: file('~/.npmrc', (secret) => `@shop:registry=https://npm.invalid/\n//npm.invalid/:_authToken="${secret}"\n`),
  'npm’s _auth': file('~/.npmrc', (secret) => `_auth=${base64(`app:${secret}`)}\n`),
  netrc: file('~/.netrc', (secret) => `machine api.invalid\n  login app\n  password ${secret}\n`),
  git: file('~/.git-credentials', (secret) => `https://app:${secret}@git.invalid\n`),
  gh: file('~/.config/gh/hosts.yml', (secret) => `git.invalid:\n  users:\n    app:\n      oauth_token: ${secret}\n`),
  Docker: file('~/.docker/config.json', (secret) =>
    JSON.stringify({ auths: { 'hub.invalid': { auth: base64(`app:${secret}`) } } }),
  ),
  kube: file('~/.kube/config', (secret) => `users:\n- name: admin\n  user:\n    token: ${secret}\n`),
  'a variable of kube’s': file('~/.kube/config', (secret) => `env:\n- name: SHOP_TOKEN\n  value: ${secret}\n`),
  PyPI: file('~/.pypirc', (secret) => `[pypi]\nusername: __token__\npassword: ${secret}\n`),

  'a plain word from a file, after its name only': {
    files: { '.env': 'DB_PASSWORD=postgres\n' },
    run: `echo '{"DB_PASSWORD": "postgres", "image": "postgres"}'`,
    exact: '{"DB_PASSWORD": "[REDACTED]", "image": "postgres"}',
  },
  'a short value under KEY, after its name only': {
    env: { DOOR_KEY: pin },
    run: 'echo "DOOR_KEY: $DOOR_KEY, room $DOOR_KEY"',
    exact: `DOOR_KEY: [REDACTED], room ${pin}`,
  },
}
