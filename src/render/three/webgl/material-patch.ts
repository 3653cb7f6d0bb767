import { CustomBlending, type Material, NormalBlending, OneFactor, type WebGLRenderer, ZeroFactor } from 'three'
import { RimStyle } from '../../../mask/surface-glsl'
import type { Look } from '../shading'
import { patchShader } from './shader-patch'
import { createStandIn, defineAccessor, defineValue } from './stand-in'
import type { Surface } from './surface'
import type { SharedUniforms } from './uniforms'

const HOOK_NAMES = ['onBeforeCompile', 'onBeforeRender', 'customProgramCacheKey'] as const
/** All that a patch is built from. When the user changes one, the patch is made anew. */
const INPUT_NAMES = [...HOOK_NAMES, 'transparent', 'blending', 'alphaToCoverage'] as const
type Hooks = Pick<Material, (typeof HOOK_NAMES)[number]>
type Inputs = Pick<Material, (typeof INPUT_NAMES)[number]>

/** Alpha-to-coverage needs the opacity in alpha. Adding it to what is there keeps an opaque canvas opaque. */
export const COVERAGE_SETTINGS: Partial<Material> = {
  alphaToCoverage: true,
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: ZeroFactor,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: OneFactor,
}
const RIM_SETTINGS = { dither: {}, coverage: COVERAGE_SETTINGS, blend: { transparent: true } }

export interface PatchContext {
  look: Look
  shared: SharedUniforms
  /** The surface of an object that is about to be drawn, if it is an occluder. */
  surfaceFor(object: object, patch: MaterialPatch): Surface | undefined
}

const patchesInPlace = new WeakMap<Material, MaterialPatch>()

export const isPatchedInPlace = (material: Material) => patchesInPlace.has(material)

/**
 * The mask on one material: on the user's own, or on a stand-in for it. It covers the hooks with ones that call the
 * user's first, and some settings with those that the rim needs. A patch never changes: it is removed and replaced.
 */
export class MaterialPatch {
  readonly material: Material
  private readonly inputs: Inputs
  private readonly hooks: Hooks
  /** In place only: the user's values of what is covered, and the hooks that the material had from its class. */
  private readonly covered = new Map<string, unknown>()
  private readonly inherited: string[]
  private isActive = true
  private renderer?: WebGLRenderer
  private renderTarget: unknown

  constructor(
    readonly original: Material,
    readonly isStandIn: boolean,
    context: PatchContext,
  ) {
    this.inputs = Object.fromEntries(INPUT_NAMES.map((name) => [name, this.usersValue(name)])) as Inputs
    const { transparent, blending, alphaToCoverage } = this.inputs
    const isOpaque = !transparent && blending === NormalBlending && !alphaToCoverage
    const rim = context.look.rim === 'coverage' && !isOpaque ? 'dither' : context.look.rim
    this.hooks = this.createHooks(context, rim, isOpaque && rim !== 'dither')
    this.inherited = HOOK_NAMES.filter((name) => !Object.hasOwn(original, name))
    this.material = isStandIn ? createStandIn(original) : original

    for (const name of HOOK_NAMES) {
      this.covered.set(name, original[name])
      defineValue(this.material, name, this.hooks[name])
    }
    for (const [name, value] of Object.entries(RIM_SETTINGS[rim])) this.coverSetting(name, value)
    if (!isStandIn) patchesInPlace.set(original, this)
    dropPrograms(this.material)
  }

  isOutdated(): boolean {
    for (const name of HOOK_NAMES) if (this.material[name] !== this.hooks[name]) return true
    for (const name of INPUT_NAMES) if (this.usersValue(name) !== this.inputs[name]) return true
    return false
  }

  /** What the user has set since stays, on the original. */
  remove(): void {
    const { material, original } = this
    this.isActive = false
    dropPrograms(material)
    const newHooks = HOOK_NAMES.filter((name) => material[name] !== this.hooks[name]).map((name) => [
      name,
      material[name],
    ])
    if (!this.isStandIn) {
      patchesInPlace.delete(original)
      for (const [name, value] of this.covered) defineValue(original, name, value)
      for (const name of this.inherited) Reflect.deleteProperty(original, name)
    }
    Object.assign(original, Object.fromEntries(newHooks))
  }

  /** Looks under the patch that is in place, which may be another adapter's. */
  private usersValue(name: keyof Inputs): unknown {
    const covered = patchesInPlace.get(this.original)?.covered
    return covered?.has(name) ? covered.get(name) : this.original[name]
  }

  private coverSetting(name: string, value: unknown): void {
    const { original, covered } = this
    covered.set(name, Reflect.get(original, name))
    // In a shadow map, three takes alpha-to-coverage for an alpha test, which would put holes in the shadow.
    const get = name === 'alphaToCoverage' ? () => this.isDrawingColor() : () => value
    defineAccessor(this.material, name, get, (given) =>
      this.isStandIn ? Reflect.set(original, name, given) : covered.set(name, given),
    )
  }

  /** A shadow pass calls no hook, and has a render target of its own. */
  private isDrawingColor(): boolean {
    return this.renderer !== undefined && this.renderer.getRenderTarget() === this.renderTarget
  }

  private createHooks({ shared, surfaceFor }: PatchContext, rim: Look['rim'], replacesAlpha: boolean): Hooks {
    const { onBeforeCompile, onBeforeRender, customProgramCacheKey } = this.inputs
    return {
      onBeforeCompile: (shader, renderer) => {
        onBeforeCompile.call(this.material, shader, renderer)
        if (!this.isActive) return
        patchShader(shader, this.material, replacesAlpha)
        // A ShaderMaterial's uniforms are the user's own object, which must stay both live and clean.
        shader.uniforms = Object.assign(Object.create(shader.uniforms), shared.uniforms)
      },
      // three's default key is the source of the hook, which is now the same for every material.
      customProgramCacheKey: () =>
        `${customProgramCacheKey.call(this.material)}|${onBeforeCompile}|occlusion ${rim} ${replacesAlpha}`,
      onBeforeRender: (renderer, scene, camera, geometry, object, group) => {
        onBeforeRender.call(this.material, renderer, scene, camera, geometry, object, group)
        if (!this.isActive) return
        this.renderer = renderer
        this.renderTarget = renderer.getRenderTarget()
        const isCovered = rim === 'coverage' && shared.hasSamples(renderer)
        const style = isCovered ? RimStyle.coverage : rim === 'blend' ? RimStyle.blend : RimStyle.dither
        shared.bind(renderer, camera, style, surfaceFor(object, this))
      },
    }
  }
}

/** three keeps a material's programs, with the uniforms that they had, until it is disposed. It can be used again after. */
const dropPrograms = (material: Material) => material.dispose()
