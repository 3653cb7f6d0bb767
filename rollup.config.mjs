import { nodeResolve } from '@rollup/plugin-node-resolve'
import typescript from '@rollup/plugin-typescript'
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dts } from 'rollup-plugin-dts'
import { inlineConstants } from './scripts/build/inline-constants.mjs'
import { shortenMembers } from './scripts/build/shorten-members.mjs'
import { squeezeGlsl } from './scripts/build/squeeze-glsl.mjs'

// One build for all entry points, so that they share one copy of the core and of the state that it keeps.
const input = Object.fromEntries(['index', 'regl', 'glsl', 'three'].map((name) => [name, `src/${name}.ts`]))
const external = ['bitecs', 'regl', 'three']

const readPublicTypes = () =>
  readdirSync('dist', { recursive: true })
    .filter((file) => file.endsWith('.d.ts'))
    .map((file) => readFileSync(`dist/${file}`, 'utf8'))
    .join('\n')

/**
 * The few functions used from gl-matrix are built in, because most bundlers would keep all 9 KB of its namespaces.
 * It makes some functions by calling others, which rollup must be told are safe to drop.
 */
const inlineGlMatrix = () => ({
  name: 'inline-gl-matrix',
  transform: (code, id) =>
    id.includes('gl-matrix')
      ? { code: code.replace(/ = function \(\) \{/g, ' = /*#__PURE__*/ function () {'), map: { mappings: '' } }
      : null,
  writeBundle: () => writeFileSync('dist/LICENSE-gl-matrix.md', readFileSync('node_modules/gl-matrix/LICENSE.md')),
})

rmSync('dist', { recursive: true, force: true })

export default [
  { input, external, output: { dir: 'dist', chunkFileNames: 'chunks/[name].d.ts' }, plugins: [dts()] },
  {
    input,
    external,
    output: { dir: 'dist', sourcemap: true, hoistTransitiveImports: false, chunkFileNames: 'chunks/[name].js' },
    plugins: [
      nodeResolve(),
      typescript({
        tsconfig: 'tsconfig.build.json',
        noEmitOnError: true,
        transformers: (program) => ({ before: [inlineConstants(program)] }),
      }),
      inlineGlMatrix(),
      squeezeGlsl(),
      shortenMembers(Object.values(input), readPublicTypes),
    ],
  },
]
