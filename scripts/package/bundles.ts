// What the package adds to a game's bundle.
import { buildSync } from 'esbuild'
import { gzipSync } from 'node:zlib'
import { ENTRY_POINTS, MANIFEST, type Project } from './project'

/** Bytes, minified and gzipped. The root and /regl each keep within this. It is also the goal for both together. */
const MOST_BYTES = 48_000
/** Together they are over that goal. This keeps them from growing further unnoticed. */
const MOST_BYTES_TOGETHER = 61_000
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
  const together = sizeOf('', '/regl')
  console.log(`${String(together).padStart(8)}  the root and /regl together, whose goal is ${MOST_BYTES}`)
  for (const path of ['', '/regl'])
    if (sizeOf(path) > MOST_BYTES) throw new Error(`${MANIFEST.name}${path} is over ${MOST_BYTES} bytes.`)
  if (together > MOST_BYTES_TOGETHER)
    throw new Error(`The root and /regl are over ${MOST_BYTES_TOGETHER} bytes together.`)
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
