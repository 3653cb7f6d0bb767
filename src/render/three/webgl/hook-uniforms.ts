// A game's `onBeforeCompile` often adds uniforms and keeps the `shader`, to change them later. The hook runs again for each
// stand-in, and the game is then left with only the last `shader`. So all shaders of one material share those uniforms.
import type { IUniform, Material, WebGLRenderer } from 'three'
import { compiledOf } from '../internals'

type Uniforms = Record<string, IUniform>

interface Shared {
  readonly uniforms: Uniforms
  /** The game's program key when the hook last ran. While it is the same, the uniforms keep their values. */
  key: string
}

const sharedByMaterial = new WeakMap<Material, Shared>()
const linked = new WeakSet<object>()

/** A material's program key, without what a `MaterialPatch` adds to it. */
export const gamesKeyOf = (material: Material) =>
  material.customProgramCacheKey().replace(/\|(occlusion [^|]*|opaque)$/, '')

/** `runHook` calls the game's hook on `shader`. Under troika's materials a hook gets no renderer. */
export function shareHookUniforms(
  original: Material,
  shader: { uniforms: Uniforms },
  renderer: WebGLRenderer | undefined,
  runHook: () => void,
): void {
  const stock = new Set(Object.keys(shader.uniforms))
  runHook()
  const added = Object.keys(shader.uniforms).filter((name) => !stock.has(name))
  // All programs of a ShaderMaterial read the game's own object already.
  if (added.length === 0 || 'isShaderMaterial' in original) return
  const key = gamesKeyOf(original)
  const shared = sharedByMaterial.get(original) ?? { uniforms: {}, key }
  sharedByMaterial.set(original, shared)
  for (const name of added) shared.uniforms[name] ??= shader.uniforms[name]
  if (renderer) followHookUniforms(original, renderer)
  if (shared.key === key) for (const name of added) shader.uniforms[name].value = shared.uniforms[name].value
  shared.key = key
  link(shader.uniforms, shared)
}

/** Call it before a stand-in is drawn, since three may have compiled the original, and so run the hook, unobserved. */
export function followHookUniforms(original: Material, renderer: WebGLRenderer): void {
  const shared = sharedByMaterial.get(original)
  const uniforms = shared && compiledOf(renderer, original).uniforms
  if (uniforms && !linked.has(uniforms)) link(uniforms as Uniforms, shared)
}

/** The newest shader's uniform objects become the shared ones, since the game may have kept those too. */
function link(uniforms: Uniforms, { uniforms: shared }: Shared): void {
  linked.add(uniforms)
  for (const name of Object.keys(shared)) {
    if (!Object.hasOwn(uniforms, name)) continue
    shared[name] = uniforms[name]
    Object.defineProperty(uniforms, name, { get: () => shared[name], set: (uniform) => (shared[name] = uniform) })
  }
}
