import { type BuildOptions, context, type Plugin } from 'esbuild'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { basename } from 'node:path'
import { readMapText } from './map-file'

const PAGES = [
  'index.html',
  'dungeon/main.ts',
  'three/index.html',
  'three/main.ts',
  'react/index.html',
  'react/main.tsx',
  'custom-shader/index.html',
  'custom-shader/main.ts',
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

/** Serves the examples from memory, to this machine only. Without a port, it takes the first free one from 8000. */
export async function serveSite(options: BuildOptions, port?: number) {
  const builder = await context({ ...options, write: false })
  await builder.rebuild()
  const server = await builder.serve({ host: '127.0.0.1', port })
  return { address: `http://localhost:${server.port}/`, watch: builder.watch, stop: builder.dispose }
}
