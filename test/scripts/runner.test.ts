import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { test } from 'uvu'
import * as assert from 'uvu/assert'

const UVU = `import { suite, test } from '${import.meta.resolve('uvu')}'\n`
const GOOD = `${UVU}test('passes', () => {}); test.run()`
// Joined here, or the runner would find these in this file too.
const [ONLY, SUITE] = ['test.' + 'only', 'const other = ' + 'suite()']

function run(files, env = {}, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), 'runner-'))
  for (const [name, source] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, `${name}.test.mjs`), source)
  }
  const options = { encoding: 'utf8', env: { ...process.env, REQUIRE_BROWSER: '', ...env } }
  const { status, stdout } = spawnSync(
    process.execPath,
    ['--import', 'tsx', 'scripts/test.ts', '--dir', folder, ...flags],
    options,
  )
  rmSync(folder, { recursive: true })
  return { status, stdout, lastLine: stdout.trim().split('\n').at(-1) }
}

test('a passing run ends on its count', () => {
  const { status, lastLine } = run({ good: GOOD })
  assert.equal([status, lastLine], [0, '1 passed, 0 failed'])
})

const FAILURES = {
  'a failed test': `test('fails', () => { throw new Error() }); test.run()`,
  'a before hook that throws': `test.before(() => { throw new Error() }); test('passes', () => {}); test.run()`,
  'a forgotten run': `test('passes', () => {})`,
  'a second suite that is never run': `${SUITE}; other('passes', () => {}); test('passes', () => {}); test.run()`,
  'a stray only': `${ONLY}('passes', () => {}); test.run()`,
  'a file that cannot load': `import './missing.mjs'`,
}

for (const [name, source] of Object.entries(FAILURES)) {
  test(`${name} fails the run`, () => {
    const { status, lastLine } = run({ bad: UVU + source, good: GOOD })
    assert.is(status, 1)
    assert.match(lastLine, /^\d passed, 1 failed$/)
  })
}

const HANGS = {
  'with nothing left to wait for': 'new Promise(() => {})',
  'on a timer': 'new Promise(() => setInterval(() => {}, 1000))',
}

for (const [name, wait] of Object.entries(HANGS)) {
  test(`a file that hangs ${name} is named, after the failures before it, and the run goes on`, () => {
    const fails = `${UVU}test('fails', () => { throw new Error('the first failure') }); test.run()`
    const hangs = `${UVU}test('waits', () => ${wait}); test.run()`
    const { status, stdout } = run({ a: fails, b: hangs, c: GOOD }, {}, '--patience', '3')
    assert.is(status, 1)
    assert.match(stdout, /the first failure[^]*b\.test\.mjs: Error: It hangs[^]*1 passed, 2 failed/)
  })
}

test('--skip leaves files out, and --three gives the tests that release', () => {
  const onOldThree = `${UVU}import { REVISION } from '${import.meta.resolve('./three-revision.ts')}'
    test('is old', () => { if (REVISION !== '160') throw new Error(REVISION) }); test.run()`
  const files = { old: onOldThree, unwanted: UVU + FAILURES['a failed test'] }
  assert.is(run(files, {}, '--three', '160', '--skip', 'unwanted').lastLine, '1 passed, 0 failed')
})

test('finding no files fails the run', () => assert.is(run({}).status, 1))

test('with no browser its tests are skipped with advice, unless one is required', () => {
  const source = `import { browserSuite as create } from '${import.meta.resolve('../support/browser.ts')}'
    const test = create(); test('needs a page', () => { throw new Error() }); test.run()`
  const [files, CHROME_PATH] = [{ 'browser/page': source, good: GOOD }, join(tmpdir(), 'no-such-browser')]
  const { status, stdout } = run(files, { CHROME_PATH })
  assert.is(status, 0)
  assert.match(stdout, /CHROME_PATH[^]*1 skipped\s+1 passed, 0 failed/)
  assert.is(run(files, { CHROME_PATH, REQUIRE_BROWSER: '1' }).status, 1)
})

test.run()
