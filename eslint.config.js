import js from '@eslint/js'
import globals from 'globals'
import typescript from 'typescript-eslint'

/** The folders of `src`. Each may import only those before it. */
const FOLDERS = [
  'input',
  'spatial',
  'mask',
  'components',
  'world',
  'survey',
  'rooms',
  'cuts',
  'systems',
  'queries',
  'render',
]
const RENDERERS = 'regl|three|react|@react-three'

const forbid = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } })
const folders = (names, message) => ({ regex: `^(\\.\\./)+(${names.join('|')})(/|$)`, message })
const packages = (names) => ({ regex: `^(${names})(/|$)`, message: 'This folder does without that package.' })

const CORE_LAYERS = FOLDERS.slice(0, -1).map((folder, i) =>
  forbid(
    [`src/${folder}/**`],
    folders([...FOLDERS.slice(i + 1), 'index'], 'A folder imports only those before it in docs/architecture.md.'),
    packages(i < FOLDERS.indexOf('world') ? `${RENDERERS}|bitecs` : RENDERERS),
  ),
)
const PRIVATE = folders(
  ['components', 'world', 'survey', 'rooms', 'cuts/(front|seen|room)', 'systems', 'queries'],
  'A back end reads the core through its public API, its frame and its world link.',
)

export default typescript.config(
  { ignores: ['dist', 'site', 'test/release/*/types', '.*/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } }, rules: { eqeqeq: 'error' } },
  CORE_LAYERS,
  forbid(['src/render/*.ts'], folders(['systems'], 'Drawing runs no system.'), packages(RENDERERS)),
  forbid(['src/render/*/**', 'src/react/**', 'src/three/**', 'src/{regl,three,react}.ts'], PRIVATE),
  forbid(['src/render/three/follow/**'], PRIVATE, folders(['webgl', 'webgpu'], 'Following knows no renderer.')),
  {
    files: ['test/release/*/api.ts'],
    rules: { '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'with-single-extends' }] },
  },
  {
    files: ['examples/**', 'bench/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: ['**/src/**'] }] },
  },
)
