import { Charset } from './detected.ts'

/** A token is a prefix at the start of a word, and then a body. Vendors lengthen their tokens, so there is no upper limit. */
export interface Vendor {
  name: string
  prefixes: string[]
  body: Charset
  shortest: number
  /** A further test of the body, for a prefix that harmless text has too. */
  pattern?: RegExp
  /** What the eight bytes before the prefix must match, where the start of a word is not the right test. */
  before?: RegExp
  /** The prefix is part of an address or an id, and stays. */
  keepsPrefix?: boolean
}

const ALPHANUMERIC = new Charset(/[A-Za-z\d]/)
const WORD = new Charset(/\w/)
const BASE64 = new Charset(/[A-Za-z\d+/=]/)
export const BASE64URL = new Charset(/[\w-]/)
export const DOTTED = new Charset(/[\w.-]/)
export const PADDED = new Charset(/[\w+/=-]/)
const PADDED_DOTTED = new Charset(/[\w=.-]/)
const PATH = new Charset(/[\w/-]/)

const HEX = /^[\da-f]+$/

function vendor(name: string, prefixes: string, body: Charset, shortest: number, more?: Partial<Vendor>): Vendor {
  return { name, prefixes: prefixes.split(' '), body, shortest, ...more }
}

export const VENDORS: Vendor[] = [
  vendor('1Password service account token', 'ops_eyJ', PADDED, 60),
  vendor('age secret key', 'AGE-SECRET-KEY-1 AGE-SECRET-KEY-PQ-1', ALPHANUMERIC, 58),
  vendor('Amazon Bedrock API key', 'ABSK bedrock-api-key-', BASE64, 100),
  vendor('Anthropic API key', 'sk-ant-', BASE64URL, 32),
  vendor('Artifactory token', 'AKCp cmVmd', ALPHANUMERIC, 59),
  vendor('Atlassian API token', 'ATATT3', PADDED, 60),
  vendor('AWS access key ID', 'AKIA ASIA', ALPHANUMERIC, 16, { pattern: /^[A-Z\d]{16}$/ }),
  vendor('Brevo API key', 'xkeysib-', BASE64URL, 64),
  vendor('Buildkite token', 'bkua_ bkaa_ bkaj_ bkar_ bkct_ bkpt_ bkpat_ bkps_', DOTTED, 40),
  vendor('Cloudflare API token', 'cfk_ cfut_ cfat_', ALPHANUMERIC, 40),
  vendor('Databricks token', 'dapi', BASE64URL, 32, { pattern: /^[\da-f]{32}(?:-\d)?$/i }),
  vendor('DigitalOcean token', 'dop_v1_ doo_v1_ dor_v1_', ALPHANUMERIC, 64),
  vendor('Discord webhook', 'discord.com/api/webhooks/', PATH, 60, { keepsPrefix: true }),
  vendor('Docker access token', 'dckr_pat_ dckr_oat_', BASE64URL, 27),
  vendor('Doppler token', 'dp.pt. dp.st. dp.sa. dp.ct. dp.said. dp.scim. dp.audit.', DOTTED, 40),
  vendor('Dynatrace token', 'dt0c01.', DOTTED, 80),
  vendor('Figma token', 'figd_', BASE64URL, 40),
  vendor('Fly.io token', 'fo1_ fm1a_ fm1r_ fm2_', PADDED, 43),
  vendor('GitHub token', 'ghp_ gho_ ghu_ ghr_', WORD, 30),
  vendor('GitHub App token', 'ghs_', DOTTED, 30),
  vendor('GitHub fine-grained token', 'github_pat_', WORD, 40),
  vendor('GitLab token', 'glpat- gloas- gldt- glcbt- glptt- glft- glimt- glagent- glsoat- glffct- glwt-', DOTTED, 20),
  vendor('GitLab runner token', 'glrt- glrtr- GR1348941', DOTTED, 20),
  vendor('Google API key', 'AIza', BASE64URL, 35, { pattern: /^.{35}$/ }),
  vendor('Google OAuth client secret', 'GOCSPX-', BASE64URL, 24),
  vendor('Google OAuth token', 'ya29.', DOTTED, 20),
  vendor('Grafana Cloud token', 'glc_', BASE64, 32),
  vendor('Grafana service account token', 'glsa_', WORD, 32),
  vendor('Groq API key', 'gsk_', ALPHANUMERIC, 48),
  vendor('HashiCorp Vault token', 'hvs. hvb. hvr.', BASE64URL, 24),
  vendor('Heroku API key', 'HRKU-', BASE64URL, 36),
  vendor('Hugging Face token', 'hf_ api_org_', ALPHANUMERIC, 30),
  vendor('Linear API key', 'lin_api_', WORD, 32),
  vendor('Mailgun API key', 'key-', ALPHANUMERIC, 32, { pattern: /^[\da-f]{32}$/, before: /[\s"'=:]$/ }),
  vendor('Netlify token', 'nfp_ nfc_ nfu_ nfb_', ALPHANUMERIC, 36),
  vendor('New Relic API key', 'NRAK-', ALPHANUMERIC, 27),
  vendor('Notion token', 'ntn_', ALPHANUMERIC, 40),
  vendor('npm token', 'npm_', ALPHANUMERIC, 36),
  vendor('OpenAI API key', 'sk-proj- sk-svcacct- sk-admin-', BASE64URL, 32),
  vendor('OpenRouter API key', 'sk-or-v1-', ALPHANUMERIC, 48),
  vendor('OpenShift token', 'sha256~', BASE64URL, 43),
  vendor('Perplexity API key', 'pplx-', ALPHANUMERIC, 40),
  vendor('PlanetScale token', 'pscale_tkn_ pscale_pw_ pscale_oauth_', PADDED_DOTTED, 32),
  vendor('Postman API key', 'PMAK-', BASE64URL, 50),
  vendor('Prefect API key', 'pnu_', ALPHANUMERIC, 36),
  vendor('Pulumi token', 'pul-', ALPHANUMERIC, 40, { pattern: HEX }),
  vendor('PyPI token', 'pypi-', BASE64URL, 50),
  vendor('Replicate token', 'r8_', ALPHANUMERIC, 37),
  vendor('RubyGems API key', 'rubygems_', ALPHANUMERIC, 48),
  vendor('SendGrid API key', 'SG.', DOTTED, 40, { pattern: /^[\w-]{16,}\.[\w-]{16}/ }),
  vendor('Sentry token', 'sntrys_ sntryu_ sntrya_ sntryi_', PADDED, 60),
  vendor('Shopify token', 'shpat_ shpca_ shppa_ shpss_', ALPHANUMERIC, 32),
  vendor('Slack token', 'xoxa- xoxb- xoxc- xoxe- xoxo- xoxp- xoxr- xoxs- xapp- xwfp-', BASE64URL, 20),
  vendor('Slack webhook', 'hooks.slack.com/services/ hooks.slack.com/workflows/ hooks.slack.com/triggers/', PATH, 30, {
    keepsPrefix: true,
  }),
  vendor('SonarQube token', 'squ_ sqp_ sqa_', ALPHANUMERIC, 40),
  vendor('Square token', 'sq0atp- sq0csp-', BASE64URL, 22),
  vendor('Stripe secret key', 'sk_live_ sk_test_ rk_live_ rk_test_', ALPHANUMERIC, 20),
  vendor('Supabase token', 'sbp_ sb_secret_', BASE64URL, 30),
  vendor('Tailscale key', 'tskey-', BASE64URL, 24),
  vendor('Telegram bot token', ':AA', BASE64URL, 32, { keepsPrefix: true, before: /\d{8}$/ }),
  vendor('Vercel token', 'vcp_ vci_ vca_ vcr_ vck_', ALPHANUMERIC, 20),
  vendor('Webhook signing secret', 'whsec_', BASE64, 24),
  vendor('xAI API key', 'xai-', WORD, 60),
  // OpenAI's older keys, and those of the many services that copy its API.
  vendor('API key', 'sk-', ALPHANUMERIC, 32),
]
