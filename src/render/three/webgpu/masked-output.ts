// The mask as the last step of a node material's colour.
import type { Object3D } from 'three'
import { type Node, type NodeBuilder, type NodeMaterial, type Renderer } from 'three/webgpu'
import type { WallLook } from '../../../mask/look'
import { chooseRimStyle } from '../../frame'
import { idTextureOf, insidesOf } from '../internals'
import { hasInstances, isBatched } from '../objects'
import { INSTANCE_TEXTURE_WIDTH } from '../common/instance-textures'
import { MaskNode } from './mask-node'
import { TSL } from './release'

/** From the eye, on the world's axes. It needs no depth, and so holds under every depth convention. */
export const pointFromEye = (inView: Node<'vec3'> = TSL.positionView) =>
  TSL.cameraWorldMatrix.mul(TSL.vec4(inView, 0)).xyz

/** In older releases `positionView` knows nothing of a material's own `vertexNode`, so the fragment's depth is asked. */
function pointInView(builder: NodeBuilder): Node<'vec3'> {
  if (!(builder.material as NodeMaterial).vertexNode || TSL.clipSpace) return TSL.positionView
  const isWebGPU = 'isWebGPUBackend' in builder.renderer.backend
  const depth = TSL.expression(
    isWebGPU ? 'fragCoord.z' : '(gl_FragCoord.z * 2.0 - 1.0)',
    'float',
  ) as unknown as Node<'float'>
  const { x, y } = TSL.viewportUV.mul(2).sub(1)
  const point = TSL.cameraProjectionMatrixInverse.mul(TSL.vec4(x, y.negate(), depth, 1))
  return point.xyz.div(point.w)
}

export const hasSamples = (renderer: Renderer) => (renderer.getRenderTarget() ?? renderer).samples > 0

/** three builds a material anew for each sample count, so the style can be a constant. */
export function rimStyleNode({ renderer }: NodeBuilder, rim: WallLook['rim'], blendedPart?: 'whole'): Node {
  return TSL.float(chooseRimStyle(rim, hasSamples(renderer), blendedPart))
}

/** `isOpaque`: the material's own alpha means nothing, and is replaced. */
export function maskOutput(
  builder: NodeBuilder,
  color: Node<'vec4'>,
  rim: WallLook['rim'],
  isOpaque: boolean,
  hasSeenCut: boolean,
): Node<'vec4'> {
  const material = builder.material as NodeMaterial
  const isStruct = 'isOutputStructNode' in color
  // Where the material sets the final alpha itself, only a dither can show a soft rim.
  const rimStyle = rimStyleNode(builder, isStruct || material.outputNode ? 'dither' : rim)
  const mask = new MaskNode(builder.camera!, rimStyle, hasSeenCut)
  const result = mask.run('occlusionOfSurface', pointFromEye(pointInView(builder)), layersAndFade(mask, builder))
  if (isStruct) return color
  const own = TSL.vec4(color).toVar()
  TSL.If(result.r.add(result.g).add(result.b).greaterThan(0), () => {
    own.rgb.assign(addOnScreen(own.rgb, result.rgb))
  })
  const rgb = material.premultipliedAlpha && material.transparent ? own.rgb.mul(result.a) : own.rgb
  return TSL.vec4(rgb, isOpaque && rim !== 'dither' ? result.a : own.a.mul(result.a))
}

/** A glow's colour is as the screen shows it, but a node material's output is linear. */
function addOnScreen(linear: Node<'vec3'>, glow: Node<'vec3'>): Node {
  return TSL.sRGBTransferEOTF((TSL.sRGBTransferOETF(linear) as Node<'vec3'>).add(glow))
}

function layersAndFade(mask: MaskNode, builder: NodeBuilder): Node {
  if (!hasInstances(builder.object)) return mask.layersAndFade
  const id = TSL.int(instanceId(builder.object, builder))
  const own = mask.instances.load(TSL.ivec2(id.mod(INSTANCE_TEXTURE_WIDTH), id.div(INSTANCE_TEXTURE_WIDTH))).rg
  const chosen = TSL.varying(
    TSL.select(mask.layersAndFade.x.lessThan(0), own, mask.layersAndFade),
  ) as unknown as Node<'vec2'>
  // An interpolated opacity of 1 can fall a hair short of it.
  return TSL.vec2(chosen.x, chosen.y.add(1e-5).min(1))
}

function instanceId(object: Object3D, builder: NodeBuilder): Node<'uint'> {
  if (!isBatched(object)) return TSL.instanceIndex
  if (TSL.batchIndirectIndex) return TSL.batchIndirectIndex
  // Older releases keep the id to themselves, so it is looked up here as they do.
  const ids = idTextureOf(object)
  const hasDrawIndex = insidesOf(builder).getDrawIndex() !== null
  const draw = TSL.int(hasDrawIndex ? TSL.drawIndex : TSL.instanceIndex)
  const width = TSL.int(ids.image.width)
  return TSL.uint(TSL.textureLoad(ids, TSL.ivec2(draw.mod(width), draw.div(width))).x)
}
