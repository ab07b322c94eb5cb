import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { AxeBuilder } from '@axe-core/playwright'
import { databasePath } from '../../src-main/store/database.ts'
import { expect, test } from '../support/app.ts'
import { random } from '../support/fakes.ts'
import { pickInDialogs } from '../support/window.ts'

/** Runs a command and opens its output, by default once it has ended. */
async function open(sotto, command, status = 'Done') {
  await sotto.send(`!${command}`)
  await sotto.page.locator('.output-preview', { hasText: /\d lines?/ }).waitFor()
  if (status !== 'Running') await expect(sotto.button('Stop')).toBeHidden({ timeout: 80_000 })
  await sotto.button('Open output').click()
  const panel = sotto.page.getByRole('complementary', { name: 'Output' })
  await expect(panel.getByText(status, { exact: true })).toBeVisible()
  return {
    panel,
    lines: panel.getByRole('region', { name: 'Lines' }),
    row: (line) => panel.locator(`.log-row:has([data-line="${line}"])`),
    /** The first and the last line in sight. */
    place: async () => (await panel.locator('.log-place').innerText()).replaceAll(',', '').split(/\D+/, 2).map(Number),
  }
}

async function enter(field, text) {
  await field.fill(text)
  await field.press('Enter')
}

test('any of 50 million lines is reached by page, line number, scroll bar, wheel and key', async ({ launch }) => {
  const sotto = await launch()
  const { page } = sotto
  const { panel, lines, row, place } = await open(sotto, 'seq 1000; yes "" | head -n 49998000; seq 49999001 50000000')
  await expect(row(1)).toBeInViewport()
  await expect(sotto.button('Previous page')).toBeDisabled()

  for (let turn = 0; turn < 10; turn++) {
    const [, last] = await place()
    await sotto.button('Next page').click()
    await expect.poll(async () => Math.abs((await place())[0] - last)).toBeLessThanOrEqual(1)
  }
  const [top] = await place()
  await expect(row(top + 1)).toHaveText(String(top + 1))

  await enter(panel.getByLabel('Go to line'), '49,999,500')
  await expect(row(49_999_500)).toHaveText('49999500')
  await expect(row(49_999_500)).toBeInViewport()
  const [before] = await place()
  await lines.hover()
  for (let step = 1; step <= 6; step++) {
    await page.mouse.wheel(0, -19 * 25)
    await expect.poll(async () => Math.abs((await place())[0] - (before - 25 * step))).toBeLessThanOrEqual(1)
  }

  const track = await panel.locator('.log-scrollbar').boundingBox()
  await page.mouse.click(track.x + track.width / 2, track.y + track.height / 2)
  await expect.poll(async () => Math.round((await place())[0] / 1e6)).toBe(25)
  expect(await lines.evaluate((element) => element.children.length)).toBeLessThan(400)

  await lines.press('End')
  await expect(row(50_000_000)).toBeInViewport()
  await expect(sotto.button('Next page')).toBeDisabled()
  await sotto.button('First page').click()
  await expect(row(1)).toBeInViewport()
  await lines.press('Escape')
  await expect(sotto.button('Open output')).toBeFocused()
})

test('search counts, steps around, reports a broken pattern, and a slow one can be cancelled', async ({ launch }) => {
  const sotto = await launch()
  const { panel, lines, row } = await open(sotto, `seq 200000; printf 'Error: %060d!\\n' 0`)
  const field = panel.getByRole('searchbox')
  const summary = panel.locator('output')
  await lines.press('Control+f')
  await expect(field).toBeFocused()

  await enter(field, '77777')
  await expect(summary).toHaveText('1 of 2')
  await expect(row(77_777)).toBeInViewport()
  expect(await sotto.page.evaluate(() => [...CSS.highlights.get('current-match')].map(String))).toEqual(['77777'])
  await field.press('Enter')
  await expect(row(177_777)).toBeInViewport()

  await field.fill('error')
  await expect(summary).toHaveText('1 of 1')
  await sotto.button('Match case').click()
  await expect(summary).toHaveText('No matches')

  await sotto.button('Regular expression').click()
  await field.fill('5$')
  await expect(summary).toHaveText('1 of 20,000')
  await sotto.button('Previous match').click()
  await expect(row(199_995)).toBeInViewport()
  await expect(summary).toHaveText('20,000 of 20,000')

  await field.fill('5(')
  await expect(panel.getByRole('alert')).toContainText('Unterminated group')

  await field.fill(' (0+)+$')
  await expect(panel.getByRole('progressbar')).toBeVisible()
  await sotto.button('First page').click()
  await expect(row(1)).toBeInViewport()
  await sotto.button('Cancel search').click()
  await expect(summary).toContainText('in the first')
})

test('colour, stderr, markers, wrap, copy and save', async ({ launch }) => {
  const secret = random(24)
  const sotto = await launch({ env: { API_TOKEN: secret }, secrets: [secret] })
  const script = String.raw`printf '\033[31mred\033[0m <b>\n%0600d\n' 7; seq 3 5000; echo "key $API_TOKEN"; seq 5002 9000`
  const { panel, row } = await open(sotto, `${script}; until [ -e go ]; do sleep 0.05; done; echo oops >&2`, 'Running')
  await expect(row(9000)).toBeInViewport()
  writeFileSync(join(sotto.workspace, 'go'), '')
  await expect(row(9001)).toHaveAttribute('data-stderr')
  await expect(panel.getByText('Done', { exact: true })).toBeVisible()

  await sotto.button('Next marker').click()
  await expect(row(5001).getByTitle(/API_TOKEN/)).toBeInViewport()

  await sotto.button('First page').click()
  await expect(row(1)).toHaveText('red <b>')
  const colourOf = (text) =>
    row(1)
      .getByText(text)
      .evaluate((span) => getComputedStyle(span).color)
  expect(await colourOf('red')).not.toBe(await colourOf('<b>'))
  for (const colorScheme of ['dark', 'light']) {
    await sotto.page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
    const axe = new AxeBuilder({ page: sotto.page }).setLegacyMode().include('.output-panel').include('.output-preview')
    expect((await axe.analyze()).violations).toEqual([])
  }
  const { height } = await row(2).boundingBox()
  await sotto.button('Wrap lines').click()
  expect((await row(2).boundingBox()).height).toBeGreaterThan(3 * height)

  const file = join(sotto.workspace, 'saved.log')
  await pickInDialogs(sotto, file)
  await sotto.button('Save to a file').click()
  await sotto.page.getByText('Saved the output.').waitFor()
  const saved = readFileSync(file, 'utf8')
  expect(saved).toMatch(/^red <b>\n.*\nkey \[REDACTED\]\n.*\noops\n$/s)
  await sotto.button('Copy all').click()
  await expect.poll(() => sotto.electron.evaluate(({ clipboard }) => clipboard.readText())).toBe(saved)
})

test('the panel follows the tail until the person scrolls up, and a crash leaves it marked', async ({ launch }) => {
  const sotto = await launch()
  const ticks = 'n=0; while sleep 0.02; do seq $((n + 1)) $((n += 20)) || exit; done'
  const { lines, place } = await open(sotto, ticks, 'Running')
  const total = async () => (await sotto.call('outputs.list', { skip: 0, limit: 1 })).outputs[0].totalLines
  await expect.poll(async () => (await place())[0]).toBeGreaterThan((await total()) + 300)

  await lines.press('Home')
  await expect(sotto.button('Follow')).toHaveAttribute('aria-pressed', 'false')
  await expect.poll(total).toBeGreaterThan((await total()) + 300)
  expect((await place())[0]).toBe(1)
  const saved = await total()
  await sotto.button('Follow').click()
  await expect.poll(async () => (await place())[0]).toBeGreaterThan(saved)

  await sotto.restart('SIGKILL')
  await sotto.button('Open output').click()
  await expect(sotto.page.getByText('Incomplete. Sotto ended while the command was running')).toBeVisible()
  expect(await total()).toBeGreaterThan(saved)
})

test('one line of 100 MB is paged and searched like any other', async ({ launch }) => {
  const sotto = await launch()
  const half = 'head -c 50000000 /dev/zero | tr "\\0" .'
  const { panel, lines } = await open(sotto, `${half}; printf nee; printf dle; ${half}; printf end`)
  await enter(panel.getByRole('searchbox'), 'needle')
  await expect(panel.locator('output')).toHaveText('1 of 1')
  const matchInSight = (view) => {
    const { x, y } = [...CSS.highlights.get('current-match')][0].getBoundingClientRect()
    return view.contains(document.elementFromPoint(x + 1, y + 1))
  }
  await expect.poll(() => lines.evaluate(matchInSight)).toBe(true)
  await lines.press('End')
  await expect(lines.locator('.log-row').last()).toHaveText(/\.end$/)
})

test('the Outputs list pins and deletes, which gives the disk space back', async ({ launch }) => {
  const sotto = await launch()
  await open(sotto, 'head -c 9000000 /dev/urandom; exit 3', 'Exit 3')
  const file = databasePath(sotto.home, 'app')
  const onDisk = () => statSync(file).size + statSync(`${file}-wal`).size
  expect(onDisk()).toBeGreaterThan(8e6)

  await sotto.button('Hide output').click()
  await sotto.button('Outputs').click()
  const item = sotto.page.getByRole('listitem').filter({ hasText: '/dev/urandom' }).filter({ hasText: 'Exit 3' })
  await expect(item).toContainText('8.6 MiB')
  await sotto.button('Pin').click()
  await expect(item).toContainText('Pinned')
  await sotto.button('Delete').click()
  await sotto.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click()
  await expect(sotto.page.getByText('No outputs yet')).toBeVisible()
  await expect.poll(onDisk).toBeLessThan(1e6)
})
