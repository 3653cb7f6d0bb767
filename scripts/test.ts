// Runs the uvu suites under a folder, headless ones first. uvu's own command exits 0 when a `before` hook throws, a
// file forgets `.run()`, an `.only` is left in, or there are no files. Here each of those is a failure.
// Usage: tsx scripts/test.ts [PART OF A PATH ...]
//   --skip PART         leaves out the files with this in their path, and can be given again
//   --three RELEASE     runs on an older three.js: 160 or 170
//   --patience SECONDS  how long a suite may take before it is said to hang
//   --dir FOLDER
import { readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { findBrowser, NO_BROWSER } from './lib/browser'
import { useThreeRelease } from './lib/other-three'

/** What uvu queues for each `.run()`. */
type SuiteRunner = () => Promise<[errors: string | true, passed: number, skipped: number, total: number]>

const queue: [string, ...SuiteRunner[]][] = []
Object.assign(globalThis, { UVU_DEFER: 1, UVU_QUEUE: queue })

const { values, positionals } = parseArgs({
  options: {
    dir: { type: 'string', default: 'test' },
    skip: { type: 'string', multiple: true, default: [] },
    three: { type: 'string' },
    patience: { type: 'string', default: '900' },
  },
  allowPositionals: true,
})
if (values.three) useThreeRelease(values.three)

const hasAny = (file: string, parts: string[]) => parts.some((part) => file.replaceAll('\\', '/').includes(part))
const needsBrowser = (file: string) => /(^|[\\/])browser[\\/]/.test(file)
const files = readdirSync(values.dir, { recursive: true, encoding: 'utf8' })
  .filter((file) => /\.test\.(m?[jt]s|tsx)$/.test(file))
  .filter((file) => (positionals.length === 0 || hasAny(file, positionals)) && !hasAny(file, values.skip))
  .sort((a, b) => +needsBrowser(a) - +needsBrowser(b) || a.localeCompare(b))

const count = { passed: 0, failed: 0, skipped: 0 }

function fail(message: string, tests = 1): void {
  console.log(`\nFAIL ${message}`)
  count.failed += tests
}

/** Rejects when the work outlasts the patience, or when Node has nothing left to do that could finish it. */
function unlessItHangs<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error('It hangs: a test waits for something that does not come.'))
    const timer = setTimeout(giveUp, 1000 * Number(values.patience)).unref()
    // In a task of its own, or Node would end before the next file could hang too.
    const onIdle = () => setImmediate(giveUp)
    process.once('beforeExit', onIdle)
    work.then(resolve, reject).finally(() => {
      clearTimeout(timer)
      process.off('beforeExit', onIdle)
    })
  })
}

async function runFile(file: string): Promise<void> {
  const path = join(values.dir, file)
  const source = readFileSync(path, 'utf8')
  if (/\.only\s*\(/.test(source)) fail(`${path} has an .only, which hides its other tests.`)

  const entry: (typeof queue)[number] = [file]
  Object.assign(globalThis, { UVU_INDEX: queue.push(entry) - 1 })
  await unlessItHangs(import(pathToFileURL(resolve(path)).href))
  const [, ...runners] = entry
  const usesDefaultSuite = /^\s*test\(|;\s*test\(/m.test(source) && !/\btest\s*=/.test(source)
  const declared = (source.match(/=\s*\w*[sS]uite\(/g)?.length ?? 0) + +usesDefaultSuite
  if (runners.length < Math.max(1, declared)) fail(`${path} has a suite whose .run() is never called.`)

  process.stdout.write(`${path} `)
  for (const runner of runners) {
    const [errors, passed, skipped, total] = await unlessItHangs(runner())
    count.passed += passed
    count.skipped += skipped
    if (passed < total) fail(errors === true ? `${path}: a hook threw, so not every test ran.` : errors, total - passed)
    else if (total + skipped === 0) fail(`${path} has a suite with no tests.`)
  }
}

// A test that ends the process must not read as a pass.
process.exitCode = 1
if (files.length === 0) fail(`No test files under ${values.dir}.`)
for (const file of files) {
  await runFile(file).catch((error: Error) => fail(`${file}: ${error.stack}`))
}

if (files.some(needsBrowser) && !findBrowser()) {
  if (process.env.REQUIRE_BROWSER === '1') fail(`REQUIRE_BROWSER is set. ${NO_BROWSER}`)
  else console.log(`\nThe browser tests were skipped. ${NO_BROWSER}`)
}
if (count.skipped > 0) console.log(`${count.skipped} skipped`)
console.log(`\n${count.passed} passed, ${count.failed} failed`)
process.exit(count.failed > 0 ? 1 : 0)
