import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import ts from 'typescript'

export const MANIFEST: {
  name: string
  version: string
  exports: Record<string, unknown>
  dependencies: Record<string, string>
  peerDependencies: Record<string, string>
  devDependencies: Record<string, string>
} = JSON.parse(readFileSync('package.json', 'utf8'))

/** What follows the package's name in each import: '', '/regl' and so on. */
export const ENTRY_POINTS = Object.keys(MANIFEST.exports)
  .filter((path) => !path.endsWith('.json'))
  .map((path) => path.slice(1))

/** With these npm only says less, and asks the registry less often. It refuses what it would refuse a user. */
const QUIET_NPM = {
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_loglevel: 'error',
}

export function run(cwd: string, command: string, ...args: string[]): void {
  execFileSync(command, args, { cwd, env: { ...process.env, ...QUIET_NPM }, stdio: ['ignore', 'inherit', 'inherit'] })
}

const COMPILER_OPTIONS: ts.CompilerOptions = {
  strict: true,
  noEmit: true,
  types: [],
  module: ts.ModuleKind.Preserve,
  target: ts.ScriptTarget.ES2022,
  jsx: ts.JsxEmit.ReactJSX,
}

/** A user's project, in a new folder outside this repository. */
export class Project {
  constructor(readonly folder: string) {
    mkdirSync(folder)
    this.write('package.json', '{ "type": "module" }')
  }

  /** A bare name gets the version that this repository is developed with. */
  install(...packages: string[]): void {
    const { devDependencies } = MANIFEST
    const withVersions = packages.map((each) => (each in devDependencies ? `${each}@${devDependencies[each]}` : each))
    run(this.folder, 'npm', 'install', ...withVersions)
  }

  write(name: string, text: string): string {
    writeFileSync(join(this.folder, name), text)
    return join(this.folder, name)
  }

  copyIn(path: string): string {
    cpSync(path, join(this.folder, basename(path)), { recursive: true })
    return join(this.folder, basename(path))
  }

  /** Checks the files and this package's declarations. Other libraries' declarations are their own affair. */
  typeCheck(files: string[]): void {
    const host = ts.createCompilerHost(COMPILER_OPTIONS)
    const program = ts.createProgram(files, COMPILER_OPTIONS, host)
    const problems = program
      .getSourceFiles()
      .filter(({ fileName }) => !fileName.includes('/node_modules/') || fileName.includes(`/${MANIFEST.name}/dist/`))
      .flatMap((file) => ts.getPreEmitDiagnostics(program, file))
    if (problems.length > 0) throw new Error(ts.formatDiagnostics(problems, host))
  }
}
