import { BackSide, type Camera, type Material, type Object3D, type ShaderMaterial, type WebGLRenderer } from 'three'
import { chooseRimStyle } from '../../frame'
import { ReplacedProperties, gamesBlendingOf, isOpaque } from '../common/replaced-properties'
import { fitRim, RIM_SETTINGS } from '../common/rim-settings'
import { chooseRole } from '../common/surface-code'
import { type Compiled, compiledOf, type Program, switchProgram } from '../internals'
import type { Look, Masked } from '../shading'
import { followHookUniforms, shareHookUniforms } from './hook-uniforms'
import { hasOwnVertexCode, isDisplaced, noteVertexEdit } from './moved-vertices'
import { compileHookNameOf } from './obstacles'
import type { Precompiler } from './precompiler'
import { addMask, makeOpaque, type MaskSettings, outputOf } from './shader-patch'
import { createStandIn } from './stand-in'
import type { SharedUniforms } from './uniforms'

type Hooks = Pick<Material, 'onBeforeCompile' | 'onBeforeRender' | 'customProgramCacheKey'>

export interface PatchContext {
  readonly look: Look
  readonly shared: SharedUniforms
  readonly precompiler: Precompiler<MaterialPatch>
  cuts: number
  /** The record of an object that is about to be drawn, if it is an occluder. */
  maskedFor(object: Object3D, patch: MaterialPatch): Masked | undefined
  onCompile(material: Material): void
}

/** A patch is on an occluder's own material, on a stand-in for it, or on a material that draws one pass of any object. */
export type PatchKind = 'own' | 'standIn' | 'pass'

/** The materials that are drawn with a patch, of any adapter. */
const patched = new WeakSet<Material>()

export const isPatched = (material: Material) => patched.has(material)

/**
 * The mask on one material. It replaces the hooks with ones that call the game's first, and some settings with those that
 * the rim needs. A patch never changes: it is removed and replaced.
 *
 * The material has two programs. The plain one draws each object that no cut reaches, since a shader that may discard
 * loses the early depth test. Whenever three compiles one, the other is compiled too.
 */
export class MaterialPatch {
  readonly material: Material
  private readonly replaced: ReplacedProperties
  private readonly isOpaque: boolean
  private readonly rim: Look['rim']
  private readonly cuts: number
  /** Whether the rim needs the alpha of a material that is opaque. */
  private readonly replacesAlpha: boolean
  private readonly compileHookName: string
  private readonly gamesHooks: Hooks
  private readonly hooks: Hooks
  /** By program: the key of the other of its pair. It holds until three next works out a key. */
  private readonly otherKeys = new Map<Program, string>()
  private isActive = true
  private isMasked = true
  private hasOwnVertexCode: boolean
  private renderer?: WebGLRenderer
  private renderTarget: unknown
  private firstFrame = 0

  constructor(
    readonly original: Material,
    readonly kind: PatchKind,
    private readonly context: PatchContext,
  ) {
    const { rim } = context.look
    this.cuts = context.cuts
    // A pass may keep anything in its alpha, such as part of a depth.
    const hasAlpha = kind !== 'pass' && outputOf(original as ShaderMaterial) !== undefined
    this.isOpaque = isOpaque(gamesBlendingOf(original))
    this.rim = hasAlpha ? fitRim(rim, this.isOpaque) : 'dither'
    this.replacesAlpha = this.isOpaque && this.rim !== 'dither'
    this.material = kind === 'standIn' ? createStandIn(original) : original
    this.compileHookName = compileHookNameOf(this.material)!
    this.gamesHooks = {
      onBeforeCompile: Reflect.get(original, this.compileHookName),
      onBeforeRender: original.onBeforeRender,
      customProgramCacheKey: original.customProgramCacheKey,
    }
    this.hasOwnVertexCode = hasOwnVertexCode(original)
    this.hooks = this.createHooks()
    this.replaced = new ReplacedProperties(this.material, original)
    for (const [name, hook] of Object.entries(this.hooks))
      this.replaced.putHook(name === 'onBeforeCompile' ? this.compileHookName : name, hook)
    // In a shadow map, three takes alpha-to-coverage for an alpha test, which would put holes in the shadow.
    for (const [name, value] of Object.entries(RIM_SETTINGS[this.rim]))
      this.replaced.putSetting(name, name === 'alphaToCoverage' ? () => !this.isDrawingShadow() : () => value)
    patched.add(this.material)
    this.material.needsUpdate = true
  }

  /** Whether the game has changed what the patch was built from. Each render asks each patch, so it has no loop. */
  isOutdated(): boolean {
    const { material, original, hooks, gamesHooks } = this
    if (this.cuts !== this.context.cuts) return true
    if (Reflect.get(material, this.compileHookName) !== hooks.onBeforeCompile) return true
    if (material.onBeforeRender !== hooks.onBeforeRender) return true
    if (material.customProgramCacheKey !== hooks.customProgramCacheKey) return true
    if (material !== original) {
      if (original.onBeforeCompile !== gamesHooks.onBeforeCompile) return true
      if (original.onBeforeRender !== gamesHooks.onBeforeRender) return true
      if (original.customProgramCacheKey !== gamesHooks.customProgramCacheKey) return true
    }
    return this.context.look.rim !== 'dither' && isOpaque(this.replaced.gamesBlending()) !== this.isOpaque
  }

  remove(): void {
    const { material, original } = this
    this.isActive = false
    patched.delete(material)
    this.replaced.restore()
    // Not `dispose`, which the game may listen to. A stand-in has listeners of its own, by which three frees its programs.
    if (material === original) original.needsUpdate = true
    else material.dispatchEvent({ type: 'dispose' })
  }

  /** Changes the program that three draws or compiles next: the plain one for the masked one, or the other way. */
  flipProgram(): void {
    this.isMasked = !this.isMasked
    this.material.needsUpdate = true
  }

  /** The objects that share a material come in any order, so this may happen hundreds of times in a frame. */
  private flipInDraw(renderer: WebGLRenderer): void {
    const { otherKeys, isMasked } = this
    const compiled = compiledOf(renderer, this.material)
    const program = compiled.currentProgram
    if (program && !otherKeys.has(program)) {
      const { cacheKey } = program
      otherKeys.set(program, cacheKey.slice(0, cacheKey.length - this.key(isMasked).length) + this.key(!isMasked))
    }
    if (program && switchProgram(compiled, otherKeys.get(program)!)) this.isMasked = !isMasked
    else this.flipProgram()
  }

  /** A shadow pass calls no hook, so it is known by its render target, which is not that of the last draw. */
  private isDrawingShadow(): boolean {
    return (
      this.context.precompiler.isRendering && (!this.renderer || this.renderer.getRenderTarget() !== this.renderTarget)
    )
  }

  /** A material that is derived from this one inherits the hooks, and for it they only call the game's. */
  private createHooks(): Hooks {
    const { material, original, gamesHooks } = this
    const isOwn = (caller: Material | undefined) => this.isActive && (caller ?? material) === material
    const compile = this.compile.bind(this)
    const draw = this.draw.bind(this)
    const key = () => (this.otherKeys.clear(), this.key(this.isMasked))
    const hooks: Hooks & ThisType<Material | undefined> = {
      onBeforeCompile(shader, renderer) {
        const { vertexShader } = shader
        const runHook = () => gamesHooks.onBeforeCompile?.call(this ?? material, shader, renderer)
        if (!isOwn(this)) return runHook()
        shareHookUniforms(original, shader, renderer, runHook)
        compile(shader, renderer, vertexShader)
      },
      onBeforeRender(renderer, scene, camera, geometry, object, group) {
        gamesHooks.onBeforeRender.call(this ?? material, renderer, scene, camera, geometry, object, group)
        if (isOwn(this)) draw(renderer, camera, object)
      },
      customProgramCacheKey() {
        const games = gamesHooks.customProgramCacheKey.call(this ?? material)
        return isOwn(this) ? games + key() : games
      },
    }
    // three's default key is the source of this hook, which would now be the same for every material.
    hooks.onBeforeCompile.toString = () => String(gamesHooks.onBeforeCompile)
    return hooks
  }

  /** Where the plain program is the game's own, it has the game's key, and three compiles it only once. */
  private key(isMasked: boolean): string {
    if (!isMasked) return this.replacesAlpha ? '|opaque' : ''
    return `|occlusion ${Object.values(this.settings())}`
  }

  private settings(): MaskSettings {
    const { premultipliedAlpha, transparent, side } = this.material
    const role = chooseRole(this.kind === 'pass', side === BackSide, this.replaced.gamesBlending().blending)
    return { role, isOpaque: this.replacesAlpha, isPremultiplied: premultipliedAlpha && transparent, cuts: this.cuts }
  }

  private compile(
    shader: Parameters<Hooks['onBeforeCompile']>[0],
    renderer: WebGLRenderer | undefined,
    stockVertexShader: string,
  ): void {
    noteVertexEdit(this.original, stockVertexShader, shader.vertexShader)
    this.hasOwnVertexCode = hasOwnVertexCode(this.original)
    if (this.isMasked) addMask(shader, this.settings())
    else if (this.replacesAlpha) makeOpaque(shader)
    this.addUniforms(shader)
    this.context.onCompile(this.original)
    this.context.precompiler.noteCompile(this, renderer)
  }

  /**
   * A ShaderMaterial's uniforms are the game's own object, which must stay both live and clean, so ours go on an
   * object that inherits from it. Other materials get no such object, since three reads many of them far more slowly.
   */
  private addUniforms(compiled: Compiled): void {
    const { uniforms } = this.context.shared
    if (!compiled.uniforms || compiled.uniforms.occlusionHoles === uniforms.occlusionHoles) return
    const isGames = 'isShaderMaterial' in this.original
    compiled.uniforms = Object.assign(isGames ? Object.create(compiled.uniforms) : compiled.uniforms, uniforms)
  }

  private draw(renderer: WebGLRenderer, camera: Camera, object: Object3D): void {
    const { context } = this
    const { shared } = context
    if (renderer !== this.renderer) this.prepareRenderer(renderer)
    if (this.kind === 'standIn') followHookUniforms(this.original, renderer)
    this.renderTarget = renderer.getRenderTarget()
    context.precompiler.drawn = object
    const masked = context.maskedFor(object, this)
    // The first frame is masked, since three may have the plain program already and so compile nothing.
    const isFirst = renderer.info.render.frame === this.firstFrame
    const movesVertices = this.hasOwnVertexCode || isDisplaced(this.original)
    const isReached = masked !== undefined && shared.masks.get(camera)?.reach.includes(masked, movesVertices) === true
    if ((isReached || isFirst) !== this.isMasked) this.flipInDraw(renderer)
    if (!this.isMasked) return
    const rimStyle = chooseRimStyle(this.rim, this.rim === 'coverage' && shared.hasSamples(renderer))
    shared.bind(renderer, masked && camera, rimStyle)
    shared.bindObject(renderer, masked)
  }

  /** A renderer may still have this material's programs from an earlier patch. It then compiles none, and lacks our uniforms. */
  private prepareRenderer(renderer: WebGLRenderer): void {
    if (!this.renderer) this.firstFrame = renderer.info.render.frame
    // The last renderer may have changed the program without this one knowing.
    else this.material.needsUpdate = true
    this.renderer = renderer
    this.addUniforms(compiledOf(renderer, this.material))
  }
}
