import type { Camera, Texture } from 'three'
import { TEXTURE_WIDTH } from '../../../mask/hole-texture'
import { CameraMask, createNoiseTexture } from '../common/camera-mask'
import type { ShadingContext } from '../shading'
import { HoleAtlas } from './hole-atlas'
import { VIEW_VECTORS } from './mask-code'

/** What the mask's shader reads for one camera. Until it is first updated, it cuts nothing. */
export class View {
  /** `VIEW_VECTORS`, one after another. */
  readonly numbers = new Float32Array(VIEW_VECTORS.length * 4)
  /** Grows when `numbers` change, or another texture takes the place of one. */
  version = 0
  private readonly vectors: Float32Array[]
  private readonly occlusionAtlas = new Float32Array(4)

  constructor(readonly mask: CameraMask) {
    const byName: Record<string, Float32Array> = { ...mask.vectors, occlusionAtlas: this.occlusionAtlas }
    this.vectors = VIEW_VECTORS.map((name) => byName[name])
  }

  /** `part` is its place in the atlas. */
  readNumbers(part: number): void {
    const { numbers, vectors } = this
    this.occlusionAtlas[0] = part * TEXTURE_WIDTH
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
  atlas = new HoleAtlas([])
  private readonly builtInNoise = createNoiseTexture()
  noise: Texture = this.builtInNoise
  list: View[] = []

  constructor(private readonly context: ShadingContext) {}

  add(camera: Camera, eid: number): void {
    this.byCamera.set(camera, new View(new CameraMask(this.context, camera, eid)))
    this.arrange()
  }

  remove(camera: Camera): void {
    this.byCamera.delete(camera)
    this.arrange()
  }

  /** Returns whether another noise has taken the place of the last. */
  update(): boolean {
    const { atlas, list } = this
    const formerNoise = this.noise
    this.noise = this.context.look.noise ?? this.builtInNoise
    for (let part = 0; part < list.length; part++) {
      const { mask } = list[part]
      mask.update()
      atlas.copyRows(part, mask.staleRows)
      mask.staleRows = 0
      list[part].readNumbers(part)
      if (this.noise !== formerNoise) list[part].version++
    }
    return this.noise !== formerNoise
  }

  dispose(): void {
    this.atlas.texture.dispose()
    this.builtInNoise.dispose()
  }

  private arrange(): void {
    this.list = [...this.byCamera.values()]
    this.atlas.texture.dispose()
    this.atlas = new HoleAtlas(this.list.map(({ mask }) => mask.frame.mask.texture))
    this.list.forEach((view, part) => (view.readNumbers(part), view.version++))
  }
}
