import { pin, token } from './values.ts'

const env = { SHOP_TOKEN: token }
const hide = [token]

export const literals = {
  'in a sentence': { env, hide, run: 'echo "using $SHOP_TOKEN now"', exact: 'using [REDACTED] now' },
  'on stderr': { env, hide, run: 'echo "$SHOP_TOKEN" 1>&2', exact: '[REDACTED]' },
  'inside a word': { env, hide, run: 'echo "pre$SHOP_TOKEN"post', exact: 'pre[REDACTED]post' },
  'twice in a row': { env, hide, run: 'echo "$SHOP_TOKEN$SHOP_TOKEN"', exact: '[REDACTED]' },
  'in two writes': { env, hide, run: 'head -c 7 <<<"$SHOP_TOKEN"; tail -c +8 <<<"$SHOP_TOKEN"', exact: '[REDACTED]' },
  'with stderr in its middle': {
    env,
    hide,
    run: 'head -c 14 <<<"$SHOP_TOKEN"; echo " warning " 1>&2; tail -c +15 <<<"$SHOP_TOKEN"',
    keep: ['warning'],
  },
  'as the start of a longer value': {
    env: { OLD_TOKEN: token.slice(0, 15), NEW_TOKEN: token },
    hide,
    run: 'echo "$NEW_TOKEN"',
    exact: '[REDACTED]',
  },
  'overlapping another': {
    env: { LEFT_TOKEN: token.slice(0, 30), RIGHT_TOKEN: token.slice(25) },
    hide,
    run: 'printf %s "$LEFT_TOKEN"; cut -c6- <<<"$RIGHT_TOKEN"',
    exact: '[REDACTED]',
  },
  'without its scheme': { env: { AUTHORIZATION: `Token ${token}` }, hide, run: 'cut -d" " -f2 <<<"$AUTHORIZATION"' },
  'a short one': { env: { DOOR_PASSWORD: pin }, hide: [pin], run: 'echo "($DOOR_PASSWORD)"', exact: '([REDACTED])' },
  'a short one in colour': {
    env: { DOOR_PASSWORD: pin },
    hide: [pin],
    run: 'grep --color=always q <<<"$DOOR_PASSWORD"',
  },
  'in an assignment with more after it': {
    env: { DOOR_PASSWORD: pin },
    hide: [pin],
    run: 'echo "DOOR_PASSWORD=$DOOR_PASSWORD was set"',
    exact: 'DOOR_PASSWORD=[REDACTED] was set',
  },
  'in a window title': { env, hide, run: 'printf "\\033]0;%s\\007%s\\n" "$SHOP_TOKEN" "$SHOP_TOKEN"' },
  'in an error': { env, hide, run: 'ls "/$SHOP_TOKEN"', keep: ['No such file'] },
  'cut off by a signal': {
    env,
    hide,
    killed: true,
    run: 'printf "sending %.10s" "$SHOP_TOKEN"; kill -KILL $$',
    exact: 'sending [REDACTED]',
  },
}
