// What the package adds to a game's bundle.
import { buildSync } from 'esbuild'
import { gzipSync } from 'node:zlib'
import { ENTRY_POINTS, MANIFEST, type Project } from './project'

const SETTERS = ['setCamera', 'setOccluder', 'setTarget', 'setActor', 'updateOcclusion']

/** What a game imports, by entry point, and the most bytes that it may add, minified and gzipped. */
const SIZE_GUARDS: { imports: Record<string, string[]>; mostBytes: number }[] = [
  { imports: { '': ['withLeanOcclusion', ...SETTERS], '/regl': ['createWallRenderer'] }, mostBytes: 50_000 },
  { imports: { '/three': ['createLeanThreeOcclusion'] }, mostBytes: 83_000 },
  { imports: { '/three': ['createLeanThreeOcclusion'], '': ['roomCut'] }, mostBytes: 119_000 },
  { imports: { '/three': ['createThreeOcclusion'] }, mostBytes: 132_000 },
]
const WEBGPU_ENTRY_POINTS = ['/three/webgpu']
const WEBGPU_PATH = /three[./](webgpu|tsl)/

/** Every export of the entry points. With no `external`, an import that a dependency does not offer is an error. */
export const bundle = (project: Project, entryPoints: string[], external: string[] = []) =>
  bundleCode(
    project,
    entryPoints.map((path, i) => `export * as entry${i} from '${MANIFEST.name}${path}'`),
    external,
  )

function bundleCode({ folder }: Project, lines: string[], external: string[]) {
  const contents = lines.join('\n')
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
  for (const { imports, mostBytes } of SIZE_GUARDS) {
    const lines = Object.entries(imports).map(([path, names]) => `export { ${names} } from '${MANIFEST.name}${path}'`)
    const bytes = bundleCode(project, lines, external).gzippedBytes
    const names = Object.values(imports).flat().join(', ')
    console.log(`${String(bytes).padStart(8)}  ${names}, of at most ${mostBytes}`)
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
