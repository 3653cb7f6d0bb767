import js from '@eslint/js'
import globals from 'globals'
import typescript from 'typescript-eslint'

/** Keeps a folder of `src` from importing the layers above it. */
const layer = (folder, forbidden) => ({
  files: [`src/${folder}/**`],
  rules: { 'no-restricted-imports': ['error', { patterns: forbidden }] },
})
const RENDERING = ['**/render/**', 'regl', 'three']
const ECS = ['**/world/**', '**/systems/**', '**/components/**', 'bitecs']

export default typescript.config(
  { ignores: ['dist', 'site', '.*/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } }, rules: { eqeqeq: 'error' } },
  layer('spatial', [...RENDERING, ...ECS, '**/mask/**']),
  layer('mask', [...RENDERING, ...ECS]),
  layer('components', [...RENDERING, '**/world/**', '**/systems/**']),
  layer('world', [...RENDERING, '**/systems/**']),
  layer('systems', RENDERING),
  layer('render', ['**/systems/**']),
  {
    files: ['examples/**', 'bench/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: ['**/src/**'] }] },
  },
)
