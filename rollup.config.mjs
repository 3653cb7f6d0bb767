import typescript from '@rollup/plugin-typescript'
import { readFileSync, rmSync } from 'node:fs'
import { dts } from 'rollup-plugin-dts'
import { dropShaderComments } from './scripts/build/drop-shader-comments.mjs'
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
  // A declaration file for each entry point, with the public types alone. Those that several of them share go in types/.
  {
    input,
    external,
    output: { dir: 'dist', chunkFileNames: 'types/[name].d.ts', minifyInternalExports: false },
    plugins: [dts()],
  },
  // A module for each file of src, under the same name.
  {
    input,
    external,
    // As package.json says. Otherwise an import whose constants were all inlined stays behind, and bundlers warn of it.
    treeshake: { moduleSideEffects: false },
    output: { dir: 'dist', sourcemap: true, preserveModules: true, preserveModulesRoot: 'src' },
    plugins: [
      typescript({
        tsconfig: 'tsconfig.build.json',
        noEmitOnError: true,
        transformers: (program) => ({ before: [inlineConstants(program), dropShaderComments] }),
      }),
    ],
  },
]
