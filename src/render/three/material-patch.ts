import { CustomBlending, Material, NormalBlending, OneFactor, ZeroFactor } from 'three'
import { RimStyle } from '../../mask/surface-glsl'
import { patchShader } from './shader-patch'
import type { Look, SharedUniforms } from './uniforms'
import type { Surface } from './surface'

type Hooks = Pick<Material, 'onBeforeCompile' | 'onBeforeRender' | 'customProgramCacheKey'>
const HOOK_NAMES = ['onBeforeCompile', 'onBeforeRender', 'customProgramCacheKey'] as const

/** Alpha-to-coverage needs the opacity in alpha. Adding it to what is there keeps an opaque canvas opaque. */
export const COVERAGE_SETTINGS: Partial<Material> = {
  alphaToCoverage: true,
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: ZeroFactor,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: OneFactor,
}

export interface PatchContext {
  look: Look
  shared: SharedUniforms
  /** The surface of an object that is about to be drawn, if it is an occluder. */
  surfaceFor(object: object, patch: MaterialPatch): Surface | undefined
}

const patchesInPlace = new WeakMap<Material, MaterialPatch>()
const originals = new WeakMap<Material, Material>()

export const originalOf = (material: Material) => originals.get(material) ?? material
export const isPatchedInPlace = (material: Material) => patchesInPlace.has(material)

/** The mask on one material: on the user's own, or on a clone that follows it. */
export class MaterialPatch {
  readonly material: Material
  /** The user's hooks and settings that this patch stands in for. */
  private readonly earlier: Partial<Material> & Hooks
  private readonly wasOwn: Set<string>
  private readonly applied: Partial<Material> & Hooks
  private isActive = true

  constructor(
    readonly original: Material,
    readonly isClone: boolean,
    { look, shared, surfaceFor }: PatchContext,
  ) {
    // Another adapter may have patched the original.
    const user = {
      ...pickHooks(original),
      transparent: original.transparent,
      blending: original.blending,
      ...patchesInPlace.get(original)?.earlier,
    }
    const isOpaque =
      !user.transparent && user.blending === NormalBlending && !(user.alphaToCoverage ?? original.alphaToCoverage)
    const rim = look.rim === 'coverage' && !isOpaque ? 'dither' : look.rim
    const settings = rim === 'coverage' ? COVERAGE_SETTINGS : rim === 'blend' ? { transparent: true } : {}
    const replacesAlpha = isOpaque && rim !== 'dither'
    const userKey = user.onBeforeCompile.toString()

    const hooks: Hooks = {
      onBeforeCompile: (shader, renderer) => {
        user.onBeforeCompile.call(this.material, shader, renderer)
        if (!this.isActive) return
        patchShader(shader, this.material, replacesAlpha)
        // A ShaderMaterial's uniforms are the user's own object, which must stay both live and clean.
        shader.uniforms = Object.assign(Object.create(shader.uniforms), shared.uniforms)
      },
      // three's default key is the source of the hook, which is now the same for every material.
      customProgramCacheKey: () =>
        `${user.customProgramCacheKey.call(this.material)}|${userKey}|occlusion ${rim} ${replacesAlpha}`,
      onBeforeRender: (renderer, scene, camera, geometry, object, group) => {
        user.onBeforeRender.call(this.material, renderer, scene, camera, geometry, object, group)
        if (!this.isActive) return
        const isCovered = rim === 'coverage' && shared.hasSamples(renderer)
        const style = isCovered ? RimStyle.coverage : rim === 'blend' ? RimStyle.blend : RimStyle.dither
        shared.bind(renderer, camera, style, surfaceFor(object, this))
      },
    }

    this.applied = { ...settings, ...hooks }
    const names = Object.keys(this.applied) as (keyof Material)[]
    this.earlier = Object.fromEntries(names.map((name) => [name, original[name]])) as Partial<Material> & Hooks
    this.wasOwn = new Set(names.filter((name) => Object.hasOwn(original, name)))
    this.material = Object.assign(isClone ? createFollower(original, names) : original, this.applied)
    if (!isClone) patchesInPlace.set(original, this)
    dropPrograms(this.material)
  }

  /** Whether the user has set a hook since, which the patch must then wrap anew. */
  isOutdated(): boolean {
    const expected = this.isClone ? this.earlier : this.applied
    return HOOK_NAMES.some((name) => this.original[name] !== expected[name])
  }

  remove(): void {
    this.isActive = false
    dropPrograms(this.material)
    if (this.isClone) return
    patchesInPlace.delete(this.original)
    for (const name of Object.keys(this.applied) as (keyof Material)[]) {
      if (this.original[name] !== this.applied[name]) continue
      if (this.wasOwn.has(name)) Reflect.set(this.original, name, this.earlier[name])
      else Reflect.deleteProperty(this.original, name)
    }
  }
}

const pickHooks = ({ onBeforeCompile, onBeforeRender, customProgramCacheKey }: Hooks): Hooks => ({
  onBeforeCompile,
  onBeforeRender,
  customProgramCacheKey,
})

/** three keeps a material's programs, with the uniforms that they had, until it is disposed. It can be used again after. */
const dropPrograms = (material: Material) => material.dispose()

/** A material with an identity of its own, whose other properties read from and write to the original. */
function createFollower(original: Material, ownNames: string[]): Material {
  const follower: Material = Object.create(original)
  for (const name of Object.keys(original)) {
    Object.defineProperty(follower, name, {
      get: () => Reflect.get(original, name),
      set: (value) => Reflect.set(original, name, value),
      enumerable: true,
      configurable: true,
    })
  }
  const { id, uuid } = new Material() as Material & { id: number }
  const own = { ...Object.fromEntries(ownNames.map((name) => [name, undefined])), id, uuid, _listeners: undefined }
  for (const [name, value] of Object.entries(own))
    Object.defineProperty(follower, name, { value, writable: true, configurable: true })
  originals.set(follower, original)
  return follower
}
