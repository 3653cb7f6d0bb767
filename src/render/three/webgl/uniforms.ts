import { type Camera, LinearSRGBColorSpace, Vector4, type WebGLRenderer } from 'three'
import { W_COLUMN, Z_COLUMN } from '../../../spatial/lens'
import { CAMERA_VECTORS, type CameraMask, createNoiseTexture } from '../common/camera-mask'
import { InstanceTextures } from '../common/instance-textures'
import { isDepthReversed, isHeadsetTarget, uploadRows, uploadUniformsAgain } from '../internals'
import type { Look, Masked } from '../shading'

/** What a camera that is not followed gets, such as a mirror's. It lists no hole. */
const ZEROS = new Float32Array(4)
const viewport = new Vector4()

/** One set of uniforms for all masked materials, pointed at the camera and the object just before each draw. */
export class SharedUniforms {
  readonly masks = new Map<Camera, CameraMask>()
  readonly instances = new InstanceTextures()
  readonly uniforms: Record<string, { value: unknown }>
  private readonly fromClip = new Float32Array(16)
  /** The object's layers, the opacity that a fade has taken, and 1 if its instances differ. */
  private readonly surface = new Float32Array(4)
  private readonly output = new Float32Array(4)
  private readonly noise = createNoiseTexture()
  private readonly samples = new WeakMap<WebGLRenderer, boolean>()
  /** `null` while the uniforms are stale. */
  private boundCamera: Camera | undefined | null = null

  constructor(private readonly look: Look) {
    this.uniforms = {
      ...Object.fromEntries(CAMERA_VECTORS.map((name) => [name, { value: ZEROS }])),
      occlusionFromClip: { value: this.fromClip },
      occlusionSurface: { value: this.surface },
      occlusionOutput: { value: this.output },
      occlusionRimStyle: { value: 0 },
      occlusionHoles: { value: null },
      occlusionNoise: { value: null },
      occlusionInstances: { value: null },
    }
  }

  /** Call it when a mask has changed. */
  unbind(): void {
    this.boundCamera = null
    this.uniforms.occlusionHoles.value = this.uniforms.occlusionInstances.value = null
  }

  /** With no camera, or one that is not followed, the draw is neither cut nor painted. */
  bind(renderer: WebGLRenderer, camera: Camera | undefined, rimStyle: number): void {
    if (camera !== this.boundCamera) this.bindCamera(renderer, camera)
    const { occlusionViewport, occlusionRimStyle } = this.uniforms
    if (occlusionViewport.value !== ZEROS)
      renderer.getCurrentViewport(viewport).toArray(occlusionViewport.value as number[])
    occlusionRimStyle.value = rimStyle
    this.bindOutput(renderer)
  }

  /** Call it after `bind`. An object that is not masked is drawn whole. */
  bindObject(renderer: WebGLRenderer, masked: Masked | undefined): void {
    const { surface, uniforms } = this
    if (uniforms.occlusionViewport.value === ZEROS) masked = undefined
    const layers = masked ? masked.layers : 0
    const faded = masked?.fades ? Math.fround(1 - masked.opacityOf(0, this.boundCamera!)) : 0
    const instances = masked?.varies ? this.instances.of(masked) : null
    if (surface[0] === layers && surface[1] === faded && uniforms.occlusionInstances.value === instances) return
    surface[0] = layers
    surface[1] = faded
    surface[2] = instances ? 1 : 0
    uniforms.occlusionInstances.value = instances
    uploadUniformsAgain(renderer)
  }

  hasSamples(renderer: WebGLRenderer): boolean {
    const target = renderer.getRenderTarget()
    if (target) return target.samples > 0
    if (!this.samples.has(renderer)) this.samples.set(renderer, renderer.getContextAttributes()?.antialias ?? false)
    return this.samples.get(renderer)!
  }

  dispose(): void {
    this.noise.dispose()
  }

  /** A game whose output is linear has no step that would turn a target's colours into others for the screen. */
  private bindOutput(renderer: WebGLRenderer): void {
    const { output } = this
    const target = renderer.getRenderTarget()
    const isScreen = !target || isHeadsetTarget(target)
    const isEncoded = renderer.outputColorSpace !== LinearSRGBColorSpace
    const exposure = isEncoded && !isScreen ? Math.fround(renderer.toneMappingExposure) : 0
    if (output[0] !== exposure || output[1] !== +(isEncoded && isScreen)) uploadUniformsAgain(renderer)
    output[0] = exposure
    output[1] = +(isEncoded && isScreen)
  }

  private bindCamera(renderer: WebGLRenderer, camera: Camera | undefined): void {
    const { uniforms, fromClip } = this
    const mask = camera && this.masks.get(camera)
    this.boundCamera = camera
    for (let i = 0; i < CAMERA_VECTORS.length; i++)
      uniforms[CAMERA_VECTORS[i]].value = mask?.vectors[CAMERA_VECTORS[i]] ?? ZEROS
    uniforms.occlusionHoles.value = mask?.texture ?? null
    uniforms.occlusionNoise.value = this.look.noise ?? this.noise
    // `unbind` drops the instances' texture, so the shader must not read it until `bindObject` sets one.
    this.surface[2] = 0
    uniforms.occlusionInstances.value = null
    uploadUniformsAgain(renderer)
    if (!mask) return
    fromClip.set(mask.vectors.occlusionFromClip)
    if (isDepthReversed(renderer)) for (let i = Z_COLUMN; i < W_COLUMN; i++) fromClip[i] *= -1
    uploadRows(renderer, mask.texture, mask.staleRows)
    mask.staleRows = 0
  }
}
