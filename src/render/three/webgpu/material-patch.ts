import { AddEquation, BackSide, type Material, OneMinusSrcAlphaFactor } from 'three'
import type { Node, NodeBuilder } from 'three/webgpu'
import { Cover, isOpaque } from '../common/cover'
import { COVERAGE_SETTINGS, fitRim, RIM_SETTINGS } from '../common/rim-settings'
import { chooseRole } from '../common/surface-code'
import type { BuildSteps } from '../internals'
import { nameOf } from '../objects'
import type { Look } from '../shading'
import { watchMask } from './draws'
import { maskOutput, type OutputStyle } from './masked-output'

type Rim = Look['rim']

/** Older releases cannot keep the larger alpha. Laying one over the other also leaves an opaque picture opaque. */
export const WEBGPU_COVERAGE = {
  ...COVERAGE_SETTINGS,
  blendEquationAlpha: AddEquation,
  blendDstAlpha: OneMinusSrcAlphaFactor,
}
const SETTINGS = { ...RIM_SETTINGS, coverage: WEBGPU_COVERAGE }

/** Why a material cannot be masked, if it cannot. */
export function findObstacle(material: Material): string | undefined {
  if (!('isShaderMaterial' in material) || 'isNodeMaterial' in material) return undefined
  return `material ${nameOf(material)} cannot be masked: WebGPURenderer draws no ShaderMaterial. Use a node material, or WebGLRenderer with 'bitecs-occlusion-mask/three'.`
}

const patches = new WeakMap<Material, MaterialPatch>()

export const isPatched = (material: Material) => patches.has(material)

/**
 * The mask on one of the game's materials, in place. It covers some properties with accessors, under which the game's
 * own values can still be set. The shader asks at each draw whether the object is an occluder, so one patch serves all
 * the material's users, in any number of adapters.
 */
export class MaterialPatch {
  private users = 0
  private rim: Rim = 'dither'
  private isPass = false
  private cuts = 0
  private cover: Cover

  /** Adds a user to the material's patch. A `'pass'` may write data and not colours, so it is always dithered. */
  static acquire(material: Material, rim: Rim | 'pass', cuts: number): MaterialPatch {
    const patch = patches.get(material) ?? new MaterialPatch(material)
    patch.users++
    patch.setRim(rim)
    patch.addCuts(cuts)
    return patch
  }

  private constructor(readonly material: Material) {
    patches.set(material, this)
    this.cover = this.apply()
  }

  release(): void {
    if (--this.users > 0) return
    patches.delete(this.material)
    this.uncover()
  }

  setRim(given: Rim | 'pass'): void {
    const isPass = given === 'pass'
    const rim = isPass ? 'dither' : given
    if (rim === this.rim && isPass === this.isPass) return
    this.uncover()
    this.rim = rim
    this.isPass = isPass
    this.cover = this.apply()
  }

  addCuts(cuts: number): void {
    if (cuts & ~this.cuts) this.material.needsUpdate = true
    this.cuts |= cuts
  }

  private apply(): Cover {
    const { material } = this
    const cover = new Cover(material, material)
    const stepOf = <Name extends keyof BuildSteps>(built: object, name: Name): BuildSteps[Name] =>
      (cover.gamesValue(name) ?? Object.getPrototypeOf(built)[name]).bind(built)
    const mask = (builder: NodeBuilder, color: Node<'vec4'>) => maskOutput(builder, color, this.style())
    const steps: BuildSteps = {
      setupOutput(builder, color) {
        return mask(builder, stepOf(this, 'setupOutput')(builder, color))
      },
      setupObserver(builder) {
        return watchMask(stepOf(this, 'setupObserver')(builder))
      },
    }
    for (const [name, step] of Object.entries(steps)) cover.putSetting(name, () => step)
    for (const [name, value] of Object.entries(SETTINGS[this.rim]))
      cover.putSetting(name, () => (this.drawnRim() === this.rim ? value : cover.gamesValue(name)))
    // three tells shaders apart by the values of their materials' properties.
    cover.putSetting('occlusionKey', () => `${Object.values(this.style())} ${cover.gamesValue('setupOutput')}`)
    material.needsUpdate = true
    return cover
  }

  private style(): OutputStyle {
    const { premultipliedAlpha, transparent, side } = this.material
    return {
      rim: this.drawnRim(),
      role: chooseRole(this.isPass, side === BackSide, this.cover.gamesBlending().blending),
      isOpaque: this.isOpaque(),
      isPremultiplied: premultipliedAlpha && transparent,
      cuts: this.cuts,
    }
  }

  private isOpaque(): boolean {
    return isOpaque(this.cover.gamesBlending())
  }

  private drawnRim(): Rim {
    return fitRim(this.rim, this.isOpaque())
  }

  private uncover(): void {
    this.cover.lift()
    this.material.needsUpdate = true
  }
}
