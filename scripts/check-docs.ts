// Compiles every TypeScript snippet in the docs, and follows every link between them.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import ts from 'typescript'
import { snippetsOf } from './lib/snippets'

/** What a snippet may take for granted. The README's own examples are also compiled without it, by `check-package`. */
const CONTEXT = `
declare const world: import('bitecs-occlusion-mask').OcclusionWorld
declare const camera: number, hero: number, wall: number, dt: number
declare const canvas: HTMLCanvasElement
declare const regl: import('regl').Regl
declare const walls: import('bitecs-occlusion-mask/regl').WallRenderer
declare const occlusion: import('bitecs-occlusion-mask/three').ThreeOcclusion
`

const pages = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
]
const sources = new Map([[resolve('context.d.ts'), CONTEXT]])
const problems: string[] = []

const anchorsOf = (page: string) =>
  [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w\- ]/g, '')
      .replaceAll(' ', '-'),
  )

for (const page of pages) {
  // Padded, so that an error's line is the line in the page.
  for (const { line, language, code } of snippetsOf(page)) {
    // One whose first line is a file's name can be imported by the others.
    const [, name] = /^\/\/ (\w+\.ts)\n/.exec(code) ?? []
    const path = name ? join(dirname(page), name) : `${page}.${line}.${language}`
    sources.set(resolve(path), `${'\n'.repeat(line)}${code}\nexport {}`)
  }
  for (const [link, file, anchor] of readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
    const path = file ? join(dirname(page), file) : page
    if (!existsSync(path) || (anchor && !anchorsOf(path).includes(anchor)))
      problems.push(`${page}: the link ${link.slice(1)} leads nowhere.`)
  }
}

const { options } = ts.parseJsonConfigFileContent(
  ts.readConfigFile('tsconfig.json', ts.sys.readFile).config,
  ts.sys,
  resolve('.'),
)
options.noUnusedLocals = false
const host = ts.createCompilerHost(options)
host.fileExists = (path) => sources.has(resolve(path)) || ts.sys.fileExists(path)
host.readFile = (path) => sources.get(resolve(path)) ?? ts.sys.readFile(path)
const diagnostics = ts.getPreEmitDiagnostics(ts.createProgram([...sources.keys()], options, host))
if (diagnostics.length > 0) problems.push(ts.formatDiagnostics(diagnostics, host))

console.log(problems.join('\n') || `${sources.size - 1} snippets compile, and every link leads somewhere.`)
process.exitCode = problems.length > 0 ? 1 : 0
