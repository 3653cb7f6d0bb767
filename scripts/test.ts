// Runs the uvu suites under a folder, headless ones first. uvu's own command exits 0 when a `before` hook throws, a
// file forgets `.run()`, an `.only` is left in, or there are no files. Here each of those is a failure.
// Usage: tsx scripts/test.ts [--dir FOLDER] [PART OF A PATH ...]
import { readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { findBrowser, NO_BROWSER } from './lib/browser'

/** What uvu queues for each `.run()`. */
type SuiteRunner = () => Promise<[errors: string | true, passed: number, skipped: number, total: number]>

const queue: [string, ...SuiteRunner[]][] = []
Object.assign(globalThis, { UVU_DEFER: 1, UVU_QUEUE: queue })

const { values, positionals } = parseArgs({
  options: { dir: { type: 'string', default: 'test' } },
  allowPositionals: true,
})
const needsBrowser = (file: string) => /(^|[\\/])browser[\\/]/.test(file)
const files = readdirSync(values.dir, { recursive: true, encoding: 'utf8' })
  .filter(
    (file) =>
      /\.test\.m?[jt]s$/.test(file) && (positionals.length === 0 || positionals.some((part) => file.includes(part))),
  )
  .sort((a, b) => +needsBrowser(a) - +needsBrowser(b) || a.localeCompare(b))

const count = { passed: 0, failed: 0, skipped: 0 }

function fail(message: string, tests = 1): void {
  console.log(`\nFAIL ${message}`)
  count.failed += tests
}

async function runFile(file: string): Promise<void> {
  const path = join(values.dir, file)
  const source = readFileSync(path, 'utf8')
  if (/\.only\s*\(/.test(source)) fail(`${path} has an .only, which hides its other tests.`)

  const entry: (typeof queue)[number] = [file]
  Object.assign(globalThis, { UVU_INDEX: queue.push(entry) - 1 })
  await import(pathToFileURL(resolve(path)).href)
  const [, ...runners] = entry
  const usesDefaultSuite = /^\s*test\(|;\s*test\(/m.test(source) && !/\btest\s*=/.test(source)
  const declared = (source.match(/=\s*\w*[sS]uite\(/g)?.length ?? 0) + +usesDefaultSuite
  if (runners.length < Math.max(1, declared)) fail(`${path} has a suite whose .run() is never called.`)

  process.stdout.write(`${path} `)
  for (const runner of runners) {
    const [errors, passed, skipped, total] = await runner()
    count.passed += passed
    count.skipped += skipped
    if (passed < total) fail(errors === true ? `${path}: a hook threw, so not every test ran.` : errors, total - passed)
    else if (total + skipped === 0) fail(`${path} has a suite with no tests.`)
  }
}

// A test that waits for something that never comes lets Node end early, which must not read as a pass.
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
