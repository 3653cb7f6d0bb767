import { type BuildOptions, context } from 'esbuild'
import { existsSync, statSync } from 'node:fs'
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

/** How the examples are built. `mapFile` is a map for the dungeon to start on. */
export function siteOptions(mapFile?: string): BuildOptions {
  if (mapFile !== undefined && !(existsSync(mapFile) && statSync(mapFile).isFile()))
    throw new Error(`--map: there is no file at ${mapFile}`)
  const map = mapFile ? { name: basename(mapFile), text: readMapText(mapFile) } : null
  return {
    entryPoints: [...PAGES, 'common/page.css'].map((file) => `examples/${file}`),
    outbase: 'examples',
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
