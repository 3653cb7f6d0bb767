// What the package adds to a game's bundle.
import { buildSync } from 'esbuild'
import { gzipSync } from 'node:zlib'
import { ENTRY_POINTS, MANIFEST, type Project } from './project'

/**
 * Bytes, minified and gzipped, for the entry points that a game imports together. Both are over their goals, so the
 * guards lie just above today's sizes, and keep them from growing unnoticed.
 */
const SIZE_GUARDS = [
  { entryPoints: ['', '/regl'], goal: 72_000, mostBytes: 92_000 },
  { entryPoints: ['/three'], goal: 90_000, mostBytes: 115_000 },
]
const WEBGPU_ENTRY_POINTS = ['/three/webgpu']
const WEBGPU_PATH = /three[./](webgpu|tsl)/

/** Every export of the entry points. With no `external`, an import that a dependency does not offer is an error. */
export function bundle({ folder }: Project, entryPoints: string[], external: string[] = []) {
  const contents = entryPoints.map((path, i) => `export * as entry${i} from '${MANIFEST.name}${path}'`).join('\n')
  const { outputFiles, metafile } = buildSync({
    stdin: { contents, resolveDir: folder },
    external,
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    metafile: true,
  })
  return { gzippedBytes: gzipSync(outputFiles[0].contents).length, files: Object.keys(metafile.inputs) }
}

export function checkSizes(project: Project): void {
  const external = Object.keys({ ...MANIFEST.dependencies, ...MANIFEST.peerDependencies })
  const sizeOf = (...entryPoints: string[]) => bundle(project, entryPoints, external).gzippedBytes
  console.log('Bytes minified and gzipped, with dependencies outside:')
  for (const path of ENTRY_POINTS) console.log(`${String(sizeOf(path)).padStart(8)}  ${MANIFEST.name}${path}`)
  for (const { entryPoints, goal, mostBytes } of SIZE_GUARDS) {
    const bytes = sizeOf(...entryPoints)
    const names = entryPoints.map((path) => path || 'the root').join(' and ')
    console.log(`${String(bytes).padStart(8)}  ${names}, of at most ${mostBytes}, for a goal of ${goal}`)
    if (bytes > mostBytes) throw new Error(`The bundle of ${names} has ${bytes} bytes, which is over ${mostBytes}.`)
  }
}

export function checkWebGpuStaysOut(project: Project): void {
  const webGpuFilesOf = (entryPoints: string[]) =>
    bundle(project, entryPoints).files.filter((file) => WEBGPU_PATH.test(file))
  if (webGpuFilesOf(WEBGPU_ENTRY_POINTS).length === 0)
    throw new Error(`${WEBGPU_PATH} no longer finds the WebGPU files.`)
  const found = webGpuFilesOf(ENTRY_POINTS.filter((path) => !WEBGPU_ENTRY_POINTS.includes(path)))
  if (found.length > 0) throw new Error(`A WebGL game's bundle reaches ${found.join(', ')}.`)
  console.log("A WebGL game's bundle reaches nothing of three/webgpu.")
}
