import {
  type Camera,
  DataTexture,
  FloatType,
  type Fog,
  type FogExp2,
  LinearFilter,
  RepeatWrapping,
  RGBAFormat,
  type Scene,
} from 'three'
import { TEXTURE_HEIGHT, TEXTURE_WIDTH } from '../../../mask/hole-texture'
import { createNoise, NOISE_SIZE } from '../../../mask/noise'
import { MASK_UNIFORMS } from '../../../mask/uniforms'
import { Frame } from '../../frame'
import type { ShadingContext } from '../shading'
import { Reach } from './reach'
import { rootOf } from './render-hooks'

const OWN_VECTORS = [
  'occlusionNearPlane',
  'occlusionViewer',
  'occlusionFog', // near and far of a linear fog, and the squared density of an exponential one
  'occlusionFogColor', // linear
] as const
/** The `vec4` uniforms that differ from camera to camera. */
export const CAMERA_VECTORS = [...MASK_UNIFORMS, ...OWN_VECTORS]

/** One camera's frame, with its mask in the form that three uploads. Until it is first updated, it cuts nothing. */
export class CameraMask {
  readonly frame: Frame
  readonly reach: Reach
  readonly texture: DataTexture
  /** The uniforms by name. Each is a `vec4`, but for the matrix `occlusionFromClip`. */
  readonly vectors: Record<string, Float32Array>
  /** How many rows of the texture, from the first, the renderer has yet to be given. It sets this back to 0. */
  staleRows = 0

  constructor(
    private readonly context: ShadingContext,
    readonly camera: Camera,
    private readonly eid: number,
  ) {
    this.frame = new Frame('addCamera', context.world)
    this.reach = new Reach(context, this.frame, camera)
    const { texture, uniforms } = this.frame.mask
    this.texture = new DataTexture(texture.data, TEXTURE_WIDTH, TEXTURE_HEIGHT, RGBAFormat, FloatType)
    this.texture.needsUpdate = true
    this.vectors = {
      ...uniforms,
      occlusionFromClip: new Float32Array(16),
      ...Object.fromEntries(OWN_VECTORS.map((name) => [name, new Float32Array(4)])),
    }
  }

  update(): void {
    const { frame } = this
    const { look, scene } = this.context
    const { occlusionFromClip, occlusionNearPlane, occlusionViewer } = this.vectors
    if (frame.readCamera('update', this.eid, look))
      this.staleRows = Math.max(this.staleRows, frame.mask.texture.changedRows)
    occlusionNearPlane.set(frame.lens.nearPlane)
    occlusionViewer.set(frame.lens.viewer)
    occlusionFromClip.set(frame.lens.fromClip)
    const { fog, fogNode } = rootOf(scene) as Partial<Scene> & { fogNode?: unknown }
    this.readFog(fogNode ? null : fog)
    frame.listMasked()
    this.reach.update()
  }

  /** A cut's paint takes the scene's fog, whether or not the surface behind it does. */
  private readFog(fog?: Partial<Pick<Fog, 'near' | 'far' | 'color'> & Pick<FogExp2, 'density'>> | null): void {
    const { occlusionFog, occlusionFogColor } = this.vectors
    occlusionFog[0] = fog?.near ?? 0
    occlusionFog[1] = fog?.far ?? 0
    occlusionFog[2] = (fog?.density ?? 0) ** 2
    fog?.color?.toArray(occlusionFogColor)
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
