// Writes the built type declarations, without comments, to api-report.txt, so that a change to the public API shows in
// review. With --check it fails instead if that file is out of date.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import ts from 'typescript'

const REPORT = 'api-report.txt'

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed })
const report = readdirSync('dist', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.d.ts'))
  .map((file) => file.replaceAll('\\', '/'))
  .sort()
  .map(
    (file) =>
      `// ${file}\n${printer.printFile(ts.createSourceFile(file, readFileSync(`dist/${file}`, 'utf8'), ts.ScriptTarget.Latest))}`,
  )
  .join('\n')

if (/\bany\b/.test(report)) {
  console.error('The public API has an `any` in it.')
  process.exitCode = 1
} else if (!process.argv.includes('--check')) {
  writeFileSync(REPORT, report)
} else if (readFileSync(REPORT, 'utf8') !== report) {
  console.error(`The public API differs from ${REPORT}. If that is meant, run \`npm run api\` and commit the file.`)
  process.exitCode = 1
}
