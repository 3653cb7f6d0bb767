// Checks the package as a user gets it: its metadata, its size, and an install into an empty folder, both from the
// packed tarball and from a git URL.
import { buildSync } from 'esbuild'
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { gzipSync } from 'node:zlib'
import { snippetsOf } from './lib/snippets'

const MOST_GZIPPED_BYTES = 30_000

const RUN_THE_SYSTEMS = `
import assert from 'node:assert'
import { addEntity, createWorld, pipe } from 'bitecs'
import * as occlusion from 'bitecs-occlusion-mask'
import { createMaskSource } from 'bitecs-occlusion-mask/glsl'

const world = occlusion.withOcclusion(createWorld(), { deltaSeconds: () => 1 })
const [camera, wall, hero] = [addEntity(world), addEntity(world), addEntity(world)]
const projection = [0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, -0.1, 0, 0, 0, 0, 1]
occlusion.setCamera(world, camera, { projection, width: 100, height: 100 })
occlusion.setOccluder(world, wall, { position: [0, 2, 2], scale: [8, 4, 0.5] })
occlusion.setTarget(world, hero)
pipe(occlusion.ScreenProjectSystem, occlusion.OcclusionTraceSystem, occlusion.RadiusFadeSystem)(world)
assert.equal(occlusion.opacityAt(world, camera, [0, 1, 2]), 0)
assert.ok(createMaskSource(world).update(camera) > 0)
`

const { name, version, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'))
const scratch = mkdtempSync(join(tmpdir(), 'package-'))
const run = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, stdio: ['ignore', 'inherit', 'inherit'] })
const install = (cwd: string, ...packages: string[]) =>
  run(
    cwd,
    'npm',
    'install',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
    ...packages.map((each) => (each in devDependencies ? `${each}@${devDependencies[each]}` : each)),
  )

/** With bitecs as its only peer, since the root must load without the optional ones. */
function installAndRun(folderName: string, source: string): string {
  const folder = join(scratch, folderName)
  mkdirSync(folder)
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
  writeFileSync(join(folder, 'run.js'), RUN_THE_SYSTEMS)
  install(folder, source, 'bitecs')
  run(folder, 'node', 'run.js')
  console.log(`Installed from the ${folderName}, the three systems open a hole.`)
  return folder
}

function checkReadme(folder: string): void {
  install(folder, 'regl', 'three', '@types/three', 'typescript')
  const files = snippetsOf('README.md').map(({ line, code }) => {
    writeFileSync(join(folder, `readme-${line}.ts`), code)
    return `readme-${line}.ts`
  })
  run(
    folder,
    'npx',
    'tsc',
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    'preserve',
    '--target',
    'es2022',
    ...files,
  )
  console.log(`The README's ${files.length} examples type-check.`)
}

function checkSize(folder: string): void {
  const stdin = { contents: `export * from '${name}'; export * from '${name}/regl'`, resolveDir: folder }
  const { outputFiles } = buildSync({
    stdin,
    bundle: true,
    minify: true,
    write: false,
    format: 'esm',
    external: ['bitecs', 'regl'],
  })
  const bytes = gzipSync(outputFiles[0].contents).length
  console.log(`The root and /regl are ${bytes} bytes minified and gzipped.`)
  if (bytes > MOST_GZIPPED_BYTES) throw new Error(`That is over ${MOST_GZIPPED_BYTES}.`)
}

/** A repository of its own, so that the check covers uncommitted work, and runs in a folder with no history. */
function commitCopy(): string {
  const folder = join(scratch, 'source')
  cpSync('.', folder, { recursive: true, filter: (path) => !['node_modules', '.git'].includes(basename(path)) })
  const author = ['-c', 'user.name=check-package', '-c', 'user.email=', '-c', 'commit.gpgsign=false']
  run(folder, 'git', 'init', '--quiet')
  run(folder, 'git', 'add', '--all')
  run(folder, 'git', ...author, 'commit', '--quiet', '--message=Copy')
  return `git+${pathToFileURL(folder).href}`
}

try {
  const tarball = join(scratch, `${name}-${version}.tgz`)
  run('.', 'npm', 'pack', '--loglevel=error', '--pack-destination', scratch)
  run('.', 'npx', 'publint', 'run', '--strict', tarball)
  run('.', 'npx', 'attw', '--profile', 'esm-only', tarball)
  const folder = installAndRun('tarball', tarball)
  checkReadme(folder)
  checkSize(folder)
  installAndRun('repository', commitCopy())
} finally {
  rmSync(scratch, { recursive: true })
}
