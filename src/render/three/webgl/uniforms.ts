import {
  type Camera,
  DataTexture,
  FloatType,
  LinearFilter,
  RepeatWrapping,
  RGBAFormat,
  Vector4,
  type WebGLRenderer,
} from 'three'
import { TEXTURE_HEIGHT, TEXTURE_WIDTH } from '../../../mask/hole-texture'
import { createNoise, NOISE_SIZE } from '../../../mask/noise'
import { W_COLUMN, Z_COLUMN } from '../../../spatial/lens'
import type { State } from '../../../world/state'
import type { View } from '../../../world/view'
import { MaskData } from '../../mask-data'
import type { Look } from '../shading'
import type { Surface } from './surface'

/** The mask of one camera. Until it is first updated, it cuts nothing. */
export class CameraMask {
  readonly data = new MaskData()
  readonly texture = new DataTexture(this.data.texture.data, TEXTURE_WIDTH, TEXTURE_HEIGHT, RGBAFormat, FloatType)
  readonly vectors: Record<string, Float32Array> = {
    ...this.data.uniforms,
    occlusionFromClip: new Float32Array(16),
    occlusionNearPlane: new Float32Array(4),
    occlusionViewer: new Float32Array(4),
  }

  update({ clock }: State, view: View, look: Look, isDepthReversed: boolean): void {
    const { occlusionFromClip, occlusionNearPlane, occlusionViewer } = this.vectors
    if (this.data.update(view, look, clock)) this.texture.needsUpdate = true
    occlusionNearPlane.set(view.lens.nearPlane)
    occlusionViewer.set(view.lens.viewer)
    occlusionFromClip.set(view.lens.fromClip)
    for (let i = Z_COLUMN; isDepthReversed && i < W_COLUMN; i++) occlusionFromClip[i] *= -1
  }
}

const viewport = new Vector4()

/** One set of uniforms for all masked materials, pointed at the camera and the object just before each draw. */
export class SharedUniforms {
  readonly masks = new Map<Camera, CameraMask>()
  readonly uniforms: Record<string, { value: unknown }> = {}
  /** For a camera that is not followed, such as a mirror's. */
  private readonly noMask = new CameraMask()
  private readonly noise = new DataTexture(createNoise(), NOISE_SIZE, NOISE_SIZE)
  private readonly samples = new WeakMap<WebGLRenderer, boolean>()

  constructor(private readonly look: Look) {
    Object.assign(this.noise, {
      wrapS: RepeatWrapping,
      wrapT: RepeatWrapping,
      magFilter: LinearFilter,
      minFilter: LinearFilter,
    })
    this.noise.needsUpdate = true
    for (const [name, value] of Object.entries(this.noMask.vectors)) this.uniforms[name] = { value }
    for (const name of ['Holes', 'Noise', 'Instances']) this.uniforms[`occlusion${name}`] = { value: null }
    for (const name of ['RimStyle', 'Layers', 'Fade']) this.uniforms[`occlusion${name}`] = { value: 0 }
  }

  /** Without a `surface`, the object is drawn whole. */
  bind(renderer: WebGLRenderer, camera: Camera, rimStyle: number, surface?: Surface): void {
    const { uniforms } = this
    const mask = this.masks.get(camera) ?? this.noMask
    renderer.getCurrentViewport(viewport).toArray(mask.data.uniforms.occlusionViewport)
    if (uniforms.occlusionHoles.value !== mask.texture)
      for (const name in mask.vectors) uniforms[name].value = mask.vectors[name]
    uniforms.occlusionHoles.value = mask.texture
    uniforms.occlusionNoise.value = this.look.noise ?? this.noise
    uniforms.occlusionRimStyle.value = rimStyle

    const own = mask === this.noMask ? undefined : surface
    const instances = own?.perInstance ?? null
    // Layers of −1 send the vertex shader to the texture.
    const layers = instances ? -1 : (own?.layers ?? 0)
    const fade = own?.opacity ?? 1
    const { occlusionLayers, occlusionFade, occlusionInstances } = uniforms
    if (occlusionLayers.value === layers && occlusionFade.value === fade && occlusionInstances.value === instances)
      return
    occlusionLayers.value = layers
    occlusionFade.value = fade
    occlusionInstances.value = instances
    // three uploads a material's uniforms when the program changes, but not between two objects that share it.
    renderer.state.useProgram(null as unknown as WebGLProgram)
  }

  hasSamples(renderer: WebGLRenderer): boolean {
    const target = renderer.getRenderTarget()
    if (target) return target.samples > 0
    if (!this.samples.has(renderer)) this.samples.set(renderer, renderer.getContextAttributes()?.antialias ?? false)
    return this.samples.get(renderer)!
  }

  dispose(): void {
    for (const mask of this.masks.values()) mask.texture.dispose()
    this.masks.clear()
    this.noise.dispose()
  }
}
