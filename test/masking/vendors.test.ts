import { lintSource } from '@secretlint/core'
import { creator } from '@secretlint/secretlint-rule-preset-recommend'
import { expect, test } from 'vitest'
import { VENDORS } from '../../src-main/masking/shapes/vendors.ts'
import { DIGITS, HEX, LOWER, random, UPPER } from '../support/fakes.ts'
import { base64 } from '../support/leaks/values.ts'
import { maskerOf, maskInChunks } from './helpers.ts'

const masker = maskerOf([])

const BODIES = {
  'AWS access key ID': () => random(16, `${UPPER}234567`),
  'Databricks token': () => random(32, HEX),
  'Mailgun API key': () => random(32, HEX),
  'Pulumi token': () => random(40, HEX),
  'SendGrid API key': () => `${random(22)}.${random(43)}`,
}

test.for(VENDORS)(
  '$name is masked and named, unless it is a placeholder',
  ({ name, prefixes, shortest, keepsPrefix }) => {
    const id = name === 'Telegram bot token' ? '123456789' : ''
    for (const prefix of prefixes) {
      // Without x, four of which in a row would make it a placeholder.
      const text = `use "${id}${prefix}${BODIES[name]?.() ?? random(shortest).replace(/x/gi, '7')}" now`
      expect(maskInChunks(masker, text, [1])).toBe(`use "${id}${keepsPrefix ? prefix : ''}[REDACTED]" now`)
      expect(masker.text(text).marks).toMatchObject([{ name, source: 'its shape', claim: null }])
      for (const body of ['', 'x'.repeat(shortest)]) expect(masker.string(`${prefix}${body}`)).toBe(`${prefix}${body}`)
    }
  },
)

/** Tokens as secretlint knows them, written apart from the table. */
const SAMPLES = {
  GitHub: `gho_${random(36)}`,
  'GitHub, fine-grained': `github_pat_${random(22)}_${random(59)}`,
  'GitHub App': `ghs_${random(6, DIGITS)}_${random(36)}.${random(200)}.${random(86)}`,
  GitLab: `glpat-${random(20)}`,
  npm: `npm_${random(36)}`,
  Slack: `xoxb-${random(12, DIGITS)}-${random(13, DIGITS)}-${random(24)}`,
  'Slack webhook': `https://hooks.slack.com/services/T${random(8, UPPER)}/B${random(8, UPPER)}/${random(24)}`,
  OpenAI: `sk-proj-${random(74)}${base64('OpenAI')}${random(74)}`,
  'OpenAI, older': `sk-${random(20)}${base64('OpenAI')}${random(20)}`,
  Anthropic: `sk-ant-api03-${random(93)}AA`,
  Groq: `gsk_${random(52)}`,
  'Hugging Face': `hf_${random(34, UPPER + LOWER)}`,
  Linear: `lin_api_${random(40)}`,
  Notion: `ntn_${random(11, DIGITS)}${random(35)}`,
  SendGrid: `SG.${random(22)}.${random(43)}`,
  Shopify: `shpat_${random(32, HEX)}`,
  Stripe: `rk_live_${random(99)}`,
  'Grafana Cloud': `glc_${base64(random(61))}`,
  Grafana: `glsa_${random(32)}_${random(8, HEX)}`,
  '1Password': `ops_${base64(JSON.stringify({ email: random(50), secretKey: random(50) }))}`,
  Vault: `hvs.${random(95)}`,
  Vercel: `vcp_${random(56)}`,
  Databricks: `dapi${random(32, HEX)}-2`,
  Docker: `dckr_pat_${random(27)}`,
  Figma: `figd_${random(40)}`,
  Cloudflare: `cfut_${random(40)}${random(8, HEX)}`,
  Tailscale: `tskey-auth-${random(17)}-${random(33)}`,
  'basic authentication': `https://deploy:${random(20)}@shop.test`,
  PostgreSQL: `postgres://deploy:${random(20)}@db.invalid:5432/shop`,
  MongoDB: `mongodb+srv://deploy:${random(20)}@db.invalid/shop`,
  AWS: `aws_secret_access_key = ${random(40)}`,
}

async function findings(content) {
  const rules = [{ id: '@secretlint/secretlint-rule-preset-recommend', rule: creator }]
  const source = { content, filePath: 'output.txt', contentType: 'text' }
  return (await lintSource({ source, options: { config: { rules } } })).messages.map(({ ruleId }) => ruleId)
}

test.for(Object.entries(SAMPLES))('secretlint finds %s before masking and nothing after', async ([, sample]) => {
  expect(await findings(sample)).not.toEqual([])
  const masked = masker.string(sample)
  expect(masked).not.toContain(sample.replace(/@.*/, '').slice(-8))
  // It would take the marker in a URL for a password.
  expect(await findings(masked.replace(':[REDACTED]@', '@'))).toEqual([])
})
