// Checks the package as users get it: its metadata and size, and installs of the packed tarball and of a git URL into
// projects old and new.
import { buildSync, transformSync } from 'esbuild'
import { cpSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { snippetsOf } from './lib/snippets'
import { bundle, checkSizes, checkWebGpuStaysOut } from './package/bundles'
import { ENTRY_POINTS, MANIFEST, Project, run } from './package/project'

const REACT_18 = ['react@18', 'react-dom@18', '@types/react@18', '@react-three/fiber@8']
/** What older games have installed already. `postprocessing` starts at three 0.168. */
const OLDER_GAMES = {
  'three-0.170': ['three@0.170', '@types/three@0.170', 'postprocessing', ...REACT_18],
  'three-0.160': ['three@0.160', '@types/three@0.160', ...REACT_18],
}

const scratch = mkdtempSync(join(tmpdir(), 'package-'))
const newProject = (name: string) => new Project(join(scratch, name))

/** A repository of its own, so that the check covers uncommitted work, and leaves this folder's dist alone. */
function commitCopy(): string {
  const folder = join(scratch, 'source')
  const isSource = (path: string) => !['node_modules', '.git', 'dist', 'site'].includes(basename(path))
  cpSync('.', folder, { recursive: true, filter: isSource })
  const author = ['-c', 'user.name=check-package', '-c', 'user.email=', '-c', 'commit.gpgsign=false']
  run(folder, 'git', 'init', '--quiet')
  run(folder, 'git', 'add', '--all')
  run(folder, 'git', ...author, 'commit', '--quiet', '--message=Copy')
  return folder
}

function pack(source: string): string {
  const tarball = join(scratch, `${MANIFEST.name}-${MANIFEST.version}.tgz`)
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'), 'junction')
  run(source, 'npm', 'pack', '--pack-destination', scratch)
  run('.', 'npx', 'publint', 'run', '--strict', tarball)
  run('.', 'npx', 'attw', '--profile', 'esm-only', '--format', 'table-flipped', tarball)
  return tarball
}

/** With nothing else, since bitecs comes with it, and the root must load without the optional peers. */
function installAlone(name: string, source: string): Project {
  const project = newProject(name)
  project.install(source)
  run(project.folder, 'node', project.copyIn('scripts/package/games/headless.mjs'))
  console.log(`Installed from the ${name}, the three systems open a hole.`)
  return project
}

/** Bundled first, as a game is: fiber's own files are not for Node to import. */
function playFiberGame(project: Project): void {
  const outfile = join(project.folder, 'bundled.mjs')
  const entryPoints = [project.copyIn('scripts/package/games/fiber.mjs')]
  buildSync({ entryPoints, outfile, bundle: true, format: 'esm', external: ['node:assert'] })
  run(project.folder, 'node', outfile)
}

const readmeExamplesIn = (project: Project) =>
  snippetsOf('README.md').map(({ line, code, language }) => project.write(`readme-${line}.${language}`, code))

const importsOf = (project: Project, entryPoints: string[]) =>
  project.write(
    'imports.ts',
    entryPoints.map((path, i) => `export * as entry${i} from '${MANIFEST.name}${path}'`).join('\n'),
  )

function checkLatest(project: Project): void {
  project.install('regl', 'three', '@types/three', 'react', '@types/react', '@react-three/fiber')
  checkWebGpuStaysOut(project)
  playFiberGame(project)
  const release = project.copyIn('test/release')
  project.typeCheck([
    importsOf(project, ENTRY_POINTS),
    ...readmeExamplesIn(project),
    ...readdirSync(release, { recursive: true, encoding: 'utf8' })
      .filter((file) => /[\\/](api|readme[\\/]\w+)\.ts$/.test(file))
      .map((file) => join(release, file)),
  ])
  console.log("With the latest peers, fiber opens a hole. The README's examples and the types of each release compile.")
}

function checkOlderGame(name: string, packages: string[], tarball: string): void {
  const project = newProject(name)
  project.install('regl', ...packages)
  project.install(tarball)
  bundle(project, ['/three', '/react'])
  playFiberGame(project)
  project.typeCheck([importsOf(project, ['/three', '/react']), ...readmeExamplesIn(project)])
  console.log(`Beside ${packages.join(', ')}, it installs with no flag, compiles and opens a hole.`)
}

/** The manual's recipe for other ECSs, with the alias that it gives to a game that has bitecs 0.3. */
function checkOlderBitecs(tarball: string): void {
  const project = newProject('bitecs-0.3')
  project.install('bitecs@0.3')
  project.install(tarball, 'bitecs4@npm:bitecs@0.4')
  const recipe = snippetsOf('docs/your-world.md').find(({ code }) => code.startsWith('// see-through.ts'))!
  project.write('see-through.mjs', transformSync(recipe.code.replace("'bitecs'", "'bitecs4'"), { loader: 'ts' }).code)
  run(project.folder, 'node', project.copyIn('scripts/package/games/bitecs-0.3.mjs'))
  console.log('Beside bitecs 0.3, it installs with no flag and opens a hole.')
}

try {
  const source = commitCopy()
  const tarball = pack(source)
  const latest = installAlone('tarball', tarball)
  checkLatest(latest)
  for (const [name, packages] of Object.entries(OLDER_GAMES)) checkOlderGame(name, packages, tarball)
  checkOlderBitecs(tarball)
  installAlone('repository', `git+${pathToFileURL(source).href}`)
  checkSizes(latest)
} finally {
  rmSync(scratch, { recursive: true })
}
