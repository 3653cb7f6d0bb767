// The mask as the last step of a node material's colour.
import { IntType, type Object3D, UnsignedIntType } from 'three'
import { type Node, type NodeBuilder, type NodeMaterial, type Renderer } from 'three/webgpu'
import { cutsPaint } from '../../../cuts/shaders'
import type { WallLook } from '../../../mask/look'
import { chooseRimStyle } from '../../frame'
import { idTextureOf, insidesOf } from '../internals'
import { hasInstances, isBatched } from '../objects'
import { holdsLight } from '../common/extra-outputs'
import { INSTANCE_TEXTURE_WIDTH } from '../common/instance-textures'
import type { SurfaceStyle } from '../common/surface-code'
import { MaskNode } from './mask-node'
import { buildAfresh, TSL } from './release'

/** The rows of the inverse of the matrix that has these columns. */
export function invertAxes([x, y, z]: Node<'vec3'>[]): Node<'vec3'>[] {
  const volume = x.dot(y.cross(z))
  return [y.cross(z), z.cross(x), x.cross(y)].map((row) => row.div(volume))
}

/**
 * From the eye, on the world's axes. It needs no depth, and so holds under every depth convention. The camera's world
 * matrix would not do, since newer releases take the camera's scale out of the view matrix alone.
 */
export function pointFromEye(inView: Node<'vec3'> = TSL.positionView): Node<'vec3'> {
  const axes = [TSL.vec4(1, 0, 0, 0), TSL.vec4(0, 1, 0, 0), TSL.vec4(0, 0, 1, 0)]
  const [x, y, z] = invertAxes(axes.map((axis) => TSL.cameraViewMatrix.mul(axis).xyz)).map((row) => row.dot(inView))
  return TSL.vec3(x, y, z)
}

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

export interface OutputStyle extends SurfaceStyle {
  readonly rim: WallLook['rim']
  /** The material's own alpha means nothing, and is replaced. */
  readonly isOpaque: boolean
}

export function maskOutput(builder: NodeBuilder, color: Node<'vec4'>, style: OutputStyle): Node<'vec4'> {
  const { rim, isOpaque, isPremultiplied } = style
  const material = builder.material as NodeMaterial
  const isStruct = 'isOutputStructNode' in color
  // Where the material sets the final alpha itself, only a dither can show a soft rim.
  const rimStyle = rimStyleNode(builder, isStruct || material.outputNode ? 'dither' : rim)

  const own = isStruct ? TSL.vec4(0) : TSL.vec4(color).toVar()
  const mask = new MaskNode(builder.camera!, rimStyle, style)
  const point = pointFromEye(pointInView(builder))
  const result = mask.run('occlusionOfSurface', own, point, layersAndFade(mask, builder))
  if (isStruct) return color
  const [rgb, kept] = [fogPaint(builder, result, style), result.a]
  return TSL.vec4(isPremultiplied ? rgb.mul(kept) : rgb, isOpaque && rim !== 'dither' ? kept : own.a.mul(kept))
}

/** The material's `mrtNode`, with each output that holds light dimmed in dark rooms. three runs it after the mask. */
export function dimExtraOutputs({ renderer }: NodeBuilder, { mrtNode }: NodeMaterial, { role, cuts }: SurfaceStyle) {
  if (role !== 'color' || !cutsPaint(cuts)) return mrtNode
  const nodes = { ...renderer.getMRT()?.outputNodes, ...mrtNode?.outputNodes }
  const lightLeft = TSL.expression('occlusionLightLeft()', 'float') as unknown as Node<'float'>
  const dimmed: Record<string, Node> = {}
  for (const { name, type } of renderer.getRenderTarget()?.textures.slice(1) ?? []) {
    if (!nodes[name] || !holdsLight(name) || type === IntType || type === UnsignedIntType) continue
    dimmed[name] = TSL.vec4(nodes[name] as Node<'vec4'>).mul(TSL.vec4(TSL.vec3(lightLeft), 1))
  }
  if (Object.keys(dimmed).length === 0) return mrtNode
  return mrtNode ? mrtNode.merge(TSL.mrt(dimmed)) : TSL.mrt(dimmed)
}

/** The mask's own text knows `scene.fog`. A game's `fogNode` is run once more instead, at the depth of the paint. */
export function fogPaint({ scene }: NodeBuilder, painted: Node<'vec4'>, { role, cuts }: SurfaceStyle): Node<'vec3'> {
  if (!scene?.fogNode || role !== 'color' || !cutsPaint(cuts)) return painted.rgb
  const read = (code: string) => TSL.expression(code, 'float') as unknown as Node<'float'>
  TSL.output.assign(painted)
  const fogged = buildAfresh(TSL.context(scene.fogNode, { getViewZ: () => read('(-occlusionPaintDepth)') }))
  return TSL.mix(painted.rgb, TSL.vec4(fogged as Node<'vec4'>).rgb, read('occlusionPaint.a')).toVar()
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
