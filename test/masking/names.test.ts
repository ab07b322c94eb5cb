import { expect, test } from 'vitest'
import { isCredentialName } from '../../src-main/masking/names.ts'

const list = (names) => names.trim().split(/\s+/)

test.for(
  list(`X-API-Key accessToken PGPASSWORD MYSQL_PWD db.passwd APIKEY APIKey AWS_SECRET_ACCESS_KEY Authorization Cookie
    GOOGLE_CREDENTIALS SECRET_KEY_BASE TOKEN_2 SMTP_PASS _authToken VAULT_SECRET_ID SSHPASS`),
)('%s is a credential’s name', (name) => expect(isCredentialName(name)).toBe(true))

test.for(
  list(`PATH PWD OLDPWD TOKENIZERS_PARALLELISM TOKEN_LIMIT MAX_TOKENS API_KEY_FILE PASSWORD_STORE_DIR keyPath KEYBOARD
    MONKEY SSH_AUTH_SOCK SSH_ASKPASS GIT_AUTHOR_NAME secretName PASS_RATE TOKEN_EXPIRES_IN PASSWORD_SALT_ROUNDS credential_process`),
)('%s is not', (name) => expect(isCredentialName(name)).toBe(false))
