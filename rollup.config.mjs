import typescript from '@rollup/plugin-typescript'
import { rmSync } from 'node:fs'
import { dts } from 'rollup-plugin-dts'

// One build for all entry points, so that they share one copy of the core and of the state that it keeps.
const input = Object.fromEntries(['index', 'regl', 'glsl', 'three'].map((name) => [name, `src/${name}.ts`]))
const external = ['bitecs', 'gl-matrix', 'regl', 'three']

rmSync('dist', { recursive: true, force: true })

export default [
  {
    input,
    external,
    output: { dir: 'dist', sourcemap: true, chunkFileNames: 'chunks/[name].js' },
    plugins: [
      typescript({ include: ['src/**'], noEmit: false, outDir: 'dist', noEmitOnError: true, inlineSources: true }),
    ],
  },
  {
    input,
    external,
    output: { dir: 'dist', chunkFileNames: 'chunks/[name].d.ts' },
    plugins: [dts()],
  },
]
