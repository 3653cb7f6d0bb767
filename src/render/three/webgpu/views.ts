import type { Camera, Texture } from 'three'
import type { HoleTexture } from '../../../mask/hole-texture'
import { CameraMask, createNoiseTexture } from '../common/camera-mask'
import type { ShadingContext } from '../shading'
import { type AtlasPart, HoleAtlas } from './hole-atlas'
import { VIEW_VECTORS } from './mask-code'

/** What the mask's shader reads for one camera. Until it is first updated, it cuts nothing. */
export class View implements AtlasPart {
  readonly holes: HoleTexture
  firstRow = 0
  /** `VIEW_VECTORS`, one after another. */
  readonly numbers = new Float32Array(VIEW_VECTORS.length * 4)
  /** Grows when `numbers` change, or another texture takes the place of one. */
  version = 0
  private readonly vectors: Float32Array[]
  private readonly occlusionAtlas = new Float32Array(4)

  constructor(readonly mask: CameraMask) {
    const byName: Record<string, Float32Array> = { ...mask.vectors, occlusionAtlas: this.occlusionAtlas }
    this.vectors = VIEW_VECTORS.map((name) => byName[name])
    this.holes = mask.frame.mask.texture
  }

  readNumbers(): void {
    const { numbers, vectors } = this
    this.occlusionAtlas[0] = this.firstRow
    for (let at = 0; at < numbers.length; at++) {
      const number = vectors[at >> 2][at & 3]
      if (numbers[at] !== number) this.version++
      numbers[at] = number
    }
  }
}

/** The cameras of one adapter, and the textures that they share. */
export class Views {
  readonly byCamera = new Map<Camera, View>()
  readonly atlas = new HoleAtlas()
  private readonly builtInNoise = createNoiseTexture()
  noise: Texture = this.builtInNoise
  list: View[] = []

  constructor(private readonly context: ShadingContext) {}

  add(camera: Camera, eid: number): void {
    this.byCamera.set(camera, new View(new CameraMask(this.context, camera, eid)))
    this.list = [...this.byCamera.values()]
  }

  remove(camera: Camera): void {
    this.byCamera.delete(camera)
    this.list = [...this.byCamera.values()]
  }

  /** Returns whether another texture has taken the place of one. */
  update(): boolean {
    const { atlas, list } = this
    const { look } = this.context
    const formerHoles = atlas.texture
    const formerNoise = this.noise
    let haveHolesChanged = false
    for (const { mask } of list) {
      mask.update()
      haveHolesChanged ||= mask.staleRows > 0
      mask.staleRows = 0
    }
    if (haveHolesChanged) atlas.fill(list)
    this.noise = look.noise ?? this.builtInNoise
    const hasOtherTextures = atlas.texture !== formerHoles || this.noise !== formerNoise
    for (const view of list) {
      view.readNumbers()
      if (hasOtherTextures) view.version++
    }
    return hasOtherTextures
  }

  dispose(): void {
    this.atlas.dispose()
    this.builtInNoise.dispose()
  }
}
