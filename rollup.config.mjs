import typescript from '@rollup/plugin-typescript'
import { readFileSync, rmSync } from 'node:fs'
import { dts } from 'rollup-plugin-dts'
import { inlineConstants } from './scripts/build/inline-constants.mjs'

// One build for all entry points, so that they share one copy of the core and of the state that it keeps.
const input = Object.fromEntries(
  Object.values(JSON.parse(readFileSync('package.json', 'utf8')).exports)
    .flatMap((entry) => /^\.\/dist\/(.*)\.js$/.exec(entry.default)?.[1] ?? [])
    .map((name) => [name, `src/${name}.ts`]),
)
const external = /^(bitecs|gl-matrix|regl|three|react|@react-three\/fiber)($|\/)/

rmSync('dist', { recursive: true, force: true })

export default [
  { input, external, output: { dir: 'dist', chunkFileNames: 'chunks/[name].d.ts' }, plugins: [dts()] },
  {
    input,
    external,
    output: { dir: 'dist', sourcemap: true, hoistTransitiveImports: false, chunkFileNames: 'chunks/[name].js' },
    plugins: [
      typescript({
        tsconfig: 'tsconfig.build.json',
        noEmitOnError: true,
        transformers: (program) => ({ before: [inlineConstants(program)] }),
      }),
    ],
  },
]
