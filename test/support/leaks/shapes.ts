import { HEX, random } from '../fakes.ts'
import { base64, base64url, keyLines, pem, pin, printing, token } from './values.ts'

/** Each `§` is a secret that nothing has told the masker about, and all else must stay. */
const unknown = (text, secret = token) =>
  printing(
    text.replaceAll('§', () => secret),
    { hide: [secret], exact: text.replaceAll('§', '[REDACTED]') },
  )

const key = (text, more) => printing(text, { hide: keyLines, ...more })
const jwt = `${base64url('{"alg":"RS256","typ":"JWT"}')}.${base64url('{"sub":"deploy"}')}.${random(86)}`
const github = `ghp_${random(36)}`
/** Scrambled whatever chance does, as a value must be where little else marks it as a secret. */
const mixed = () => `${random(2)}k7Q${random(2)}z3X`
const body = keyLines.join('\n')

export const shapes = {
  'a token in a sentence': unknown('Your new token is §.', github),
  'a token after an escaped line break': unknown('{"log":"created\\n§\\n"}', github),
  'a token that a diff removes': unknown('-§', github),
  'a token split by colour': printing(`\x1b[1mghp_\x1b[0m${token}`, { hide: [token] }),
  'a JSON Web Token': unknown('id=§ exp=3600', jwt),
  'a Slack webhook': unknown('https://hooks.slack.com/services/§', `T0${random(8)}/B0${random(8)}/${random(24)}`),

  'a remote': unknown('origin\thttps://deploy:§@git.invalid/shop.git (push)'),
  'a short URL password': unknown('connecting to amqp://guest:§@queue.invalid:5672/', pin),
  'a URL password with @ and #': unknown('mysql://app:§@db.invalid/shop?from=a@b.invalid', `${pin}@#${pin}`),
  'a URL password with a slash': unknown('s3://app:§@bucket.invalid/logs', `K${random(18)}/${random(20)}`),
  'a query': unknown('GET /v1/items?access_token=§&page=2 200'),

  'a bearer header': unknown('> Authorization: Bearer §\n> Accept: */*'),
  'a basic header': unknown('proxy-authorization: Basic §', base64(`app:${pin}`)),
  'a header in a trace': unknown("+ curl -H 'Authorization: token §' https://api.invalid"),
  'a header in JSON': unknown('{"headers": {"Authorization": "Bearer §", "Host": "api.invalid"}}'),
  'a digest header': unknown('Authorization: Digest §', `username="app", response="${random(32, HEX)}"`),
  'an API key header': unknown('> x-api-key: §'),
  cookies: unknown('> Cookie: theme=dark; sid=§; csrf=§'),
  'a cookie being set': unknown('< set-cookie: sid=§; Path=/; HttpOnly'),

  'a variable that the command exports': {
    files: { 'new.txt': token },
    run: '(export FRESH_TOKEN=$(<new.txt); env | grep ^FRESH)',
    hide: [token],
    exact: 'FRESH_TOKEN=[REDACTED]',
  },
  'a .env that the command writes': {
    files: { 'new.txt': token },
    run: 'echo "FRESH_SECRET=$(<new.txt)" | tee .env',
    hide: [token],
    exact: 'FRESH_SECRET=[REDACTED]',
  },
  'a short variable': unknown('HOME=/home/app\nDB_PASSWORD=§\nPORT=80', pin),
  'a variable with spaces': unknown('WALLET_PASSPHRASE=§', 'velvet otter paints Tuesdays'),
  'export -p': unknown('declare -x DB_PASSWORD="§"', `${pin} \\"${pin}`),
  'a traced assignment': unknown("++ export DB_PASSWORD='§'", `${pin} ${pin}`),
  'a variable before a command': unknown('+ API_TOKEN=§ ./deploy.sh'),
  'grep over .env files': unknown('api/.env:12:DB_PASSWORD=§', pin),
  'a diff of .env': unknown('-DB_PASSWORD=§\n+DB_PASSWORD=§', pin),
  'docker inspect': unknown('"Env": ["TZ=UTC", "DB_PASSWORD=§", "PORT=80"]', pin),
  'git credential fill': unknown('username=app\npassword=§', pin),

  'a JSON field': unknown(
    '{"AccessKey": {"Status": "Active", "SecretAccessKey": "§"}}',
    `${random(20)}/+${random(18)}`,
  ),
  'a field of escaped JSON': unknown('{"SecretString": "{\\"password\\":\\"§\\"}"}'),
  'a hex field': unknown("{'api_key': '§'}", random(32, HEX)),
  'a password with symbols': unknown('"password": "§"', `${random(6)}(#${random(6)}},${random(6)}`),
  'a password with a space': unknown('{"password": "§", "port": 80}', `${mixed()} ${mixed()}`),
  'a password with an early quote': unknown('{"password": "§", "port": 80}', `k\\"${mixed()}${mixed()}`),
  'a password with a late quote': unknown('{"password": "§"}', `${mixed()}${mixed()}\\"${mixed()}`),
  'an unquoted password with symbols': unknown('password: §\nport: 80', `${mixed()}&(${mixed()}?:${mixed()}`),
  'a short password in a connection string': unknown('Server=db;Password=§;Pooling=true', mixed()),
  'a netrc file': unknown('machine api.invalid login app password §', mixed() + mixed()),
  'a row of a table': unknown('| client_secret | § |\napi_token     §', mixed() + mixed()),
  'the arguments of a call': unknown("define('DB_PASSWORD', '§');"),
  'a header as a list or a pair': unknown(`{"Authorization":["Bearer §"]} ('Authorization', 'Bearer §')`),
  'an XML attribute': unknown('<add key="ApiKey" value="§"/>'),
  'a variable in an option': unknown('run --env=DB_PASSWORD=§ shop', pin),
  'a YAML field': unknown('users:\n- user:\n    client-key-data: §', base64(pem('RSA PRIVATE KEY'))),
  'an INI field': unknown('[default]\naws_session_token = §\nregion = eu-west-1', random(700)),
  'a Kubernetes variable': unknown('env:\n- name: SHOP_TOKEN\n  value: §\n- name: TZ'),
  'an ECS variable': unknown('[{"name": "SHOP_TOKEN", "value": "§"}]'),
  'a token in the place of a user': unknown('https://§@git.invalid/shop.git'),
  'an XML element': unknown('<password>§</password>'),
  'a flag': unknown('app  4242  worker --token § --verbose'),
  'a field in jq’s colours': {
    files: { 'reply.json': JSON.stringify({ client_secret: token }) },
    run: 'jq -C . reply.json',
    hide: [token],
  },

  'a private key': unknown(
    '-----BEGIN OPENSSH PRIVATE KEY-----\n§\n-----END OPENSSH PRIVATE KEY-----',
    `${body}\nAQ==`,
  ),
  'a private key cut short': unknown('-----BEGIN PRIVATE KEY-----\n§\nuploading the rest', body),
  'a private key cut in a line': unknown('-----BEGIN EC PRIVATE KEY-----\n§', `${body}\n${mixed()}${mixed()}k`),
  'an encrypted private key': key(
    pem('RSA PRIVATE KEY', ['Proc-Type: 4,ENCRYPTED', 'DEK-Info: AES-128-CBC', '', body]),
  ),
  'a private key in JSON': key(JSON.stringify({ pem: pem('PRIVATE KEY'), id: 7 }), { keep: ['"id":7'] }),
  'a private key on one line': key(pem('PRIVATE KEY').replaceAll('\n', ' '), { keep: ['END PRIVATE KEY'] }),
  'a private key in a variable': key(`SIGNING_SECRET=${pem('PRIVATE KEY')}PORT=80`, { keep: ['PORT=80'] }),
  'a private key in a log': key(pem('PRIVATE KEY').replace(/^/gm, '2031-05-06T07:08:09Z web | ')),
  'a private key in git diff': {
    files: { 'id.pem': pem('PRIVATE KEY') },
    run: 'git --no-pager diff --no-index --color=always /dev/null id.pem',
    hide: keyLines,
  },
}
