import { type Camera, DataTexture, FloatType, LinearFilter, RepeatWrapping, RGBAFormat } from 'three'
import type { OcclusionWorld } from '../../../index'
import { TEXTURE_HEIGHT, TEXTURE_WIDTH } from '../../../mask/hole-texture'
import { createNoise, NOISE_SIZE } from '../../../mask/noise'
import { Frame } from '../../frame'
import type { Look } from '../shading'

/** One camera's frame, with its mask in the form that three uploads. Until it is first updated, it cuts nothing. */
export class CameraMask {
  readonly frame: Frame
  readonly texture: DataTexture
  /** The uniforms by name. Each is a `vec4`, but for the matrix `occlusionFromClip`. */
  readonly vectors: Record<string, Float32Array>
  /** How many rows of the texture, from the first, the renderer has yet to be given. It sets this back to 0. */
  staleRows = 0

  constructor(
    world: OcclusionWorld,
    readonly camera: Camera,
    private readonly eid: number,
  ) {
    this.frame = new Frame('addCamera', world)
    const { texture, uniforms } = this.frame.mask
    this.texture = new DataTexture(texture.data, TEXTURE_WIDTH, TEXTURE_HEIGHT, RGBAFormat, FloatType)
    this.texture.needsUpdate = true
    this.vectors = {
      ...uniforms,
      occlusionFromClip: new Float32Array(16),
      occlusionNearPlane: new Float32Array(4),
      occlusionViewer: new Float32Array(4),
    }
  }

  update(look: Look): void {
    const { frame } = this
    const { occlusionFromClip, occlusionNearPlane, occlusionViewer } = this.vectors
    if (frame.readCamera('update', this.eid, look)) this.staleRows = frame.mask.texture.usedRows
    occlusionNearPlane.set(frame.lens.nearPlane)
    occlusionViewer.set(frame.lens.viewer)
    occlusionFromClip.set(frame.lens.fromClip)
    if (look.caps) frame.listCapped()
  }
}

export function createNoiseTexture(): DataTexture {
  return Object.assign(new DataTexture(createNoise(), NOISE_SIZE, NOISE_SIZE), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    needsUpdate: true,
  })
}
