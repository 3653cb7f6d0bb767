import { AddEquation, type Material, NormalBlending, OneMinusSrcAlphaFactor } from 'three'
import type { Node, NodeBuilder } from 'three/webgpu'
import type { Blending } from '../common/cap-tone'
import { COVERAGE_SETTINGS, RIM_SETTINGS } from '../common/rim-settings'
import { nameOf } from '../objects'
import type { Look } from '../shading'
import { type Observer, watchMask } from './draws'
import { maskOutput } from './masked-output'

type Rim = Look['rim']

/** Older releases cannot keep the larger alpha. Laying one over the other also leaves an opaque picture opaque. */
export const WEBGPU_COVERAGE = {
  ...COVERAGE_SETTINGS,
  blendEquationAlpha: AddEquation,
  blendDstAlpha: OneMinusSrcAlphaFactor,
}
const SETTINGS = { ...RIM_SETTINGS, coverage: WEBGPU_COVERAGE }

/** The two steps of building a node material that the mask joins. A classic material gets them when three converts it. */
interface Steps {
  setupOutput(builder: NodeBuilder, color: Node<'vec4'>): Node<'vec4'>
  setupObserver(builder: NodeBuilder): Observer
}

/** Why a material cannot be masked, if it cannot. */
export function findObstacle(material: Material): string | undefined {
  if (!('isShaderMaterial' in material) || 'isNodeMaterial' in material) return undefined
  return `material ${nameOf(material)} cannot be masked: WebGPURenderer draws no ShaderMaterial. Use a node material, or WebGLRenderer with 'bitecs-occlusion-mask/three'.`
}

const patches = new WeakMap<Material, MaterialPatch>()

/**
 * The mask on one of the game's materials, in place. It covers some properties with accessors, under which the game's
 * own values can still be set. The shader asks at each draw whether the object is an occluder, so one patch serves all
 * the material's users, in any number of adapters.
 */
export class MaterialPatch {
  private users = 0
  private rim: Rim = 'dither'
  private hasSeenCut = false
  /** The game's values of what is covered. A step that the material has from its class is `undefined`. */
  private readonly covered = new Map<string, unknown>()
  private readonly blending = {} as Blending

  /** Adds a user to the material's patch. */
  static acquire(material: Material, rim: Rim, hasSeenCut: boolean): MaterialPatch {
    const patch = patches.get(material) ?? new MaterialPatch(material)
    patch.users++
    patch.setRim(rim)
    if (hasSeenCut) patch.includeSeenCut()
    return patch
  }

  /** The settings that a rim may cover, as the game set them. */
  static blendingOf(material: Material): Blending {
    const patch = patches.get(material)
    return patch && patch.rim !== 'dither' ? patch.ownBlending() : material
  }

  private constructor(readonly material: Material) {
    patches.set(material, this)
    this.apply()
  }

  release(): void {
    if (--this.users > 0) return
    patches.delete(this.material)
    this.uncover()
  }

  setRim(rim: Rim): void {
    if (rim === this.rim) return
    this.uncover()
    this.rim = rim
    this.apply()
  }

  includeSeenCut(): void {
    if (!this.hasSeenCut) this.hasSeenCut = this.material.needsUpdate = true
  }

  private apply(): void {
    const stepOf = <Name extends keyof Steps>(built: object, name: Name): Steps[Name] =>
      (this.covered.get(name) ?? Object.getPrototypeOf(built)[name]).bind(built)
    const mask = (builder: NodeBuilder, color: Node<'vec4'>) =>
      maskOutput(builder, color, this.drawnRim(), this.isOpaque(), this.hasSeenCut)
    const steps = {
      setupOutput(this: object, builder: NodeBuilder, color: Node<'vec4'>) {
        return mask(builder, stepOf(this, 'setupOutput')(builder, color))
      },
      setupObserver(this: object, builder: NodeBuilder) {
        return watchMask(stepOf(this, 'setupObserver')(builder))
      },
    }
    for (const [name, step] of Object.entries(steps)) this.cover(name, () => step)
    for (const [name, value] of Object.entries(SETTINGS[this.rim]))
      this.cover(name, () => (this.drawnRim() === this.rim ? value : this.covered.get(name)))
    // three tells shaders apart by the values of their materials' properties.
    this.cover(
      'occlusionKey',
      () => `${this.drawnRim()} ${this.isOpaque()} ${this.hasSeenCut} ${this.covered.get('setupOutput')}`,
    )
    this.material.needsUpdate = true
  }

  private own<Name extends keyof Blending>(name: Name): Blending[Name] {
    return this.covered.has(name) ? (this.covered.get(name) as Blending[Name]) : this.material[name]
  }

  private ownBlending(): Blending {
    this.blending.transparent = this.own('transparent')
    this.blending.blending = this.own('blending')
    this.blending.alphaToCoverage = this.own('alphaToCoverage')
    return this.blending
  }

  private isOpaque(): boolean {
    return !this.own('transparent') && this.own('blending') === NormalBlending && !this.own('alphaToCoverage')
  }

  /** Coverage would take over the alpha that a see-through material needs for itself. */
  private drawnRim(): Rim {
    return this.rim === 'coverage' && !this.isOpaque() ? 'dither' : this.rim
  }

  private cover(name: string, get: () => unknown): void {
    const { material, covered } = this
    covered.set(name, Object.hasOwn(material, name) ? Reflect.get(material, name) : undefined)
    const set = (value: unknown) => covered.set(name, value)
    Object.defineProperty(material, name, { get, set, enumerable: true, configurable: true })
  }

  private uncover(): void {
    for (const [name, value] of this.covered) {
      Reflect.deleteProperty(this.material, name)
      if (value !== undefined) Reflect.set(this.material, name, value)
    }
    this.covered.clear()
    this.material.needsUpdate = true
  }
}
