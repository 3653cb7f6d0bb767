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
export class Drawn {
  /** Whether a cut or a fade may ever change it, as it is set up now. */
  isMaskable = false
  /** The update in which it was first drawn since `markUnready`, or −1 if that is still to come. */
  private readiedIn = -1

  constructor(
    readonly views: Views,
    readonly style: MaskStyle,
    readonly masked?: Masked,
    private readonly instanceTextures?: InstanceTextures,
  ) {}

  /** Call it when the object needs another masked shader, which three cannot tell from the plain one's draws. */
  markUnready(): void {
    this.readiedIn = -1
  }

  /** It stays true for all the passes of one frame. */
  isUnready(): boolean {
    if (this.readiedIn < 0) this.readiedIn = this.style.updates
    return this.readiedIn === this.style.updates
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

export const drawnObjects = new WeakMap<Object3D, Drawn>()
