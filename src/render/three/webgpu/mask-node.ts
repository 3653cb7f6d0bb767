import { type ArrayCamera, type Camera, type Object3D, type Texture, Vector2, Vector4 } from 'three'
import { Node, type NodeBuilder, type NodeFrame, NodeUpdateType, type Renderer } from 'three/webgpu'
import type { SurfaceStyle } from '../common/surface-code'
import { insidesOf, standsForCanvas } from '../internals'
import { drawStates } from './draws'
import { blankTextures } from './blank-textures'
import { type MaskEntry, maskInGlsl, maskInWgsl, VIEW_VECTORS } from './mask-code'
import { TSL } from './release'

const VIEWPORT = VIEW_VECTORS.indexOf('occlusionViewport')

export const subCamerasOf = (camera: Camera): Camera[] | undefined => (camera as ArrayCamera).cameras
const viewIndexOf = (camera: Camera) =>
  ('isMultiViewCamera' in camera && camera.isMultiViewCamera
    ? TSL.builtin('gl_ViewID_OVR')
    : TSL.cameraIndex) as Node<'uint'>
/** Of one node for each sub-camera, the one for the view that is being drawn. */
export const chooseByView = <Chosen extends Node>(camera: Camera, nodes: Chosen[]) =>
  nodes.reduce((chosen, node, i) => TSL.select(viewIndexOf(camera).equal(i), node, chosen) as unknown as Chosen)
const uniformPair = () => TSL.uniform(new Vector2())
const uniformVector = () => TSL.uniform(new Vector4())
const uniformTexture = (texture: Texture) => TSL.textureLoad(texture, TSL.ivec2(0))

/**
 * A call of one of the entry functions of `mask-code.ts`, whose result is the colour and the alpha. It serves one compiled
 * shader, and points its uniforms at the camera and the object before each draw.
 */
export class MaskNode extends Node {
  /** The layers, or −1 if they are in `instances`, and the opacity that a fade leaves. */
  readonly layersAndFade: Node<'vec2'>
  private readonly layersAndFades: ReturnType<typeof uniformPair>[]
  readonly instances = uniformTexture(blankTextures().instances)
  private readonly holes = uniformTexture(blankTextures().holes)
  private readonly noise = uniformTexture(blankTextures().noise)
  /** `VIEW_VECTORS` for the camera, or for each sub-camera of an `ArrayCamera`. */
  private readonly vectors: ReturnType<typeof uniformVector>[][]
  private readonly viewIndex: Node | undefined
  private readonly viewport = TSL.floor(TSL.viewport)
  private entry = ''
  private parameters: Node[] = []

  constructor(
    camera: Camera,
    private readonly rimStyle: Node,
    private readonly style: SurfaceStyle,
  ) {
    super('vec4')
    this.updateType = NodeUpdateType.OBJECT
    const subCameras = subCamerasOf(camera)?.length ?? 0
    this.vectors = Array.from({ length: Math.max(1, subCameras) }, () => VIEW_VECTORS.map(uniformVector))
    this.layersAndFades = this.vectors.map(uniformPair)
    this.layersAndFade = chooseByView(camera, this.layersAndFades)
    if (subCameras > 0) this.viewIndex = viewIndexOf(camera)
  }

  /** Adds the call to the shader that is being built. */
  run(entry: MaskEntry, ...parameters: Node[]) {
    this.entry = entry
    this.parameters = parameters
    const result = TSL.property('vec4', 'occlusionResult')
    result.assign(TSL.nodeObject(this) as unknown as Node<'vec4'>)
    return result
  }

  override setup(builder: NodeBuilder): null {
    const inputs = [this.holes, this.noise, this.viewIndex, this.rimStyle, ...this.vectors.flat(), ...this.parameters]
    const shared = [TSL.screenCoordinate, TSL.screenSize, this.viewport, TSL.toneMappingExposure]
    Object.assign(insidesOf(builder).getNodeProperties(this), [...inputs, ...shared])
    return null
  }

  override generate(builder: NodeBuilder): string {
    const list = (nodes: Node[]) => nodes.map((node) => node.build(builder)).join(', ')
    const add = (line: string) => insidesOf(builder).addLineFlowCode(line)
    const wrap = 'isWebGPUBackend' in builder.renderer.backend ? maskInWgsl : maskInGlsl
    const [holes, noise] = [this.holes, this.noise].map((node) => node.build(builder, 'texture') as string)
    TSL.code(wrap(holes, noise, this.style)).build(builder, 'void')

    const { viewIndex, vectors } = this
    if (viewIndex)
      vectors.forEach((view, i) => add(`if (${list([viewIndex])} == ${i}u) { occlusionSetView(${list(view)}); }`))
    else add(`occlusionSetView(${list(vectors[0].map((node, i) => (i === VIEWPORT ? this.viewport : node)))})`)
    add(`occlusionSetDraw(${list([TSL.screenCoordinate, TSL.screenSize, this.rimStyle, TSL.toneMappingExposure])})`)
    return `${this.entry}(${list(this.parameters)})`
  }

  override update({ object, camera, renderer }: NodeFrame): undefined {
    const state = drawStates.get(object as Object3D)
    const blank = blankTextures()
    let isFollowed = false
    for (let i = 0; i < this.vectors.length; i++) {
      const own = this.viewIndex ? subCamerasOf(camera!)![i] : camera!
      const view = state?.views.byCamera.get(own)
      for (let at = 0; at < VIEW_VECTORS.length; at++) {
        if (view) this.vectors[i][at].value.fromArray(view.numbers, at * 4)
        else this.vectors[i][at].value.setScalar(0)
      }
      if (this.viewIndex) readSubViewport(this.vectors[i][VIEWPORT].value, own, renderer!)
      if (view) isFollowed = true
    }
    // A camera that is not followed, such as a mirror's, sees everything whole.
    const shown = isFollowed ? state : undefined
    this.holes.value = shown?.views.atlas.texture ?? blank.holes
    this.noise.value = shown?.views.noise ?? blank.noise
    const perInstance = shown?.perInstance
    this.instances.value = perInstance ?? blank.instances
    for (let i = 0; i < this.layersAndFades.length; i++) {
      const opacity = shown?.opacityFor(subCamerasOf(camera!)?.[i] ?? camera!) ?? 1
      this.layersAndFades[i].value.set(perInstance ? -1 : (shown?.layers ?? 0), opacity)
    }
  }
}

/** In pixels, as the renderer works it out. */
function readSubViewport(out: Vector4, { viewport }: Camera, renderer: Renderer): void {
  const ratio = standsForCanvas(renderer.getRenderTarget()) ? renderer.getPixelRatio() : 1
  if (viewport) out.copy(viewport).multiplyScalar(ratio).floor()
}
