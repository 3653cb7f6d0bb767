import { build, type BuildContext, type BuildOptions, context, type Plugin, type ServeOptions } from 'esbuild'
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { readMapText } from './map-file'

const PAGES = [
  'index.html',
  'dungeon/main.ts',
  'three/index.html',
  'three/main.ts',
  'three/level/scale-worker.ts',
  'react/index.html',
  'react/main.tsx',
  'custom-shader/index.html',
  'custom-shader/main.ts',
  'benchmark/index.html',
  'benchmark/main.ts',
]

/** three's own decoders for Draco and KTX2, which the three.js page fetches when a level needs them. */
const DECODERS = [
  'draco/gltf/draco_decoder.wasm',
  'draco/gltf/draco_wasm_wrapper.js',
  'basis/basis_transcoder.js',
  'basis/basis_transcoder.wasm',
]

const withoutExtension = (file: string) => file.replace(/\.\w+$/, '')

/** Copies the decoders as they are, where esbuild would bundle the scripts among them. */
const copyDecoders: Plugin = {
  name: 'copy-decoders',
  setup(build) {
    build.onLoad({ filter: /[\\/]libs[\\/](draco|basis)[\\/]/ }, ({ path }) => ({
      contents: readFileSync(path),
      loader: 'copy',
    }))
  },
}

/** How the examples are built. `mapFile` is a map for the dungeon to start on. */
export function siteOptions(mapFile?: string): BuildOptions {
  if (mapFile !== undefined && !(existsSync(mapFile) && statSync(mapFile).isFile()))
    throw new Error(`--map: there is no file at ${mapFile}`)
  const map = mapFile ? { name: basename(mapFile), text: readMapText(mapFile) } : null
  return {
    entryPoints: [
      ...[...PAGES, 'common/page.css'].map((file) => ({ in: `examples/${file}`, out: withoutExtension(file) })),
      ...DECODERS.map((file) => ({
        in: `three/addons/libs/${file}`,
        out: `three/decoders/${withoutExtension(basename(file))}`,
      })),
    ],
    plugins: [copyDecoders],
    // three's WebGPU renderer is fetched only when it is chosen.
    splitting: true,
    chunkNames: 'chunks/[hash]',
    outdir: 'site',
    bundle: true,
    format: 'esm',
    sourcemap: true,
    loader: { '.html': 'copy' },
    define: { STARTUP_MAP: JSON.stringify(map) },
    tsconfig: process.env.TSX_TSCONFIG_PATH,
    logLevel: 'warning',
  }
}

/** To this machine only. Without a port, it takes the first free one from 8000. */
async function listen(builder: BuildContext, options: ServeOptions): Promise<string> {
  const { port } = await builder.serve({ host: '127.0.0.1', ...options })
  return `http://localhost:${port}/`
}

/** Serves the examples from memory, and builds them again as they change. */
export async function watchSite(options: BuildOptions, port?: number): Promise<string> {
  const builder = await context({ ...options, write: false })
  await builder.rebuild()
  const address = await listen(builder, { port })
  await builder.watch()
  return address
}

/** Builds the examples once and serves the files, since esbuild would otherwise build again for each request. */
export async function serveSite(options: BuildOptions) {
  const folder = mkdtempSync(join(tmpdir(), 'site-'))
  await build({ ...options, outdir: folder, sourcemap: false })
  const server = await context({})
  return {
    address: await listen(server, { servedir: folder }),
    stop: () => server.dispose().then(() => rmSync(folder, { recursive: true })),
  }
}
