// A masked material serves every object that has it, in every adapter. So each draw looks its own values up here.
import type { Camera, DataTexture, Material, Object3D } from 'three'
import type { InstanceTextures } from '../common/instance-textures'
import type { Look, Masked } from '../shading'
import type { Views } from './views'

/** How one adapter masks its objects. */
export interface MaskStyle {
  readonly look: Look
  /** The materials that were given to `maskOverride`. */
  readonly overrides: WeakSet<Material>
  cuts: number
  /** How many updates there have been. */
  updates: number
}

/** What the mask needs to draw one object. A batch of caps has no `masked`. */
export class DrawState {
  /** Whether a cut or a fade may ever change it, as it is set up now. */
  isMaskable = false
  /** Its draws that have been readied since `markUnready`. One frame holds them all, so the set goes with the next update. */
  private readied: Set<unknown> | undefined
  private readiedIn = 0

  constructor(
    readonly views: Views,
    readonly style: MaskStyle,
    readonly masked?: Masked,
    private readonly instanceTextures?: InstanceTextures,
  ) {}

  /** Call it when the object needs another masked shader, which three cannot tell from the plain one's draws. */
  markUnready(): void {
    this.readied = new Set()
  }

  /** Returns true once for each of the object's materials in each pass. `draw` stands for those. */
  takeUnready(draw: unknown): boolean {
    const { readied, style } = this
    if (!readied) return false
    if (readied.size === 0) this.readiedIn = style.updates
    if (this.readiedIn === style.updates) return !readied.has(draw) && Boolean(readied.add(draw))
    this.readied = undefined
    return false
  }

  get layers(): number {
    return this.masked?.layers ?? 0
  }

  opacityFor(camera: Camera): number {
    return this.masked?.fades && !this.masked.varies ? this.masked.opacityOf(0, camera) : 1
  }

  /** Layers and opacity for each instance, if the instances differ. */
  get perInstance(): DataTexture | undefined {
    return this.masked?.varies ? this.instanceTextures?.of(this.masked) : undefined
  }
}

export const drawStates = new WeakMap<Object3D, DrawState>()
