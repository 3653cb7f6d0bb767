import { BackSide } from 'three'
import { MeshPhysicalNodeMaterial, type Node, type NodeBuilder } from 'three/webgpu'
import { CAP_OFFSET } from '../../../mask/surface-glsl'
import { CAP_FOGGED, CAP_LEAST_LIGHT, CAP_LIT } from '../common/cap-tone'
import type { Look } from '../shading'
import { MaskNode } from './mask-node'
import { WEBGPU_COVERAGE } from './masked-material'
import { fogPaint, invertAxes, pointFromEye, rimStyleNode } from './masked-output'
import { TSL } from './release'

const vector = (name: string) => TSL.attribute(name, 'vec3') as unknown as Node<'vec3'>
const vector4 = (name: string) => TSL.attribute(name, 'vec4') as unknown as Node<'vec4'>
const interpolated = (node: Node) => TSL.varying(node) as unknown as Node

/** Paints the back faces of `CapBatches` as a level surface, where the line of sight came in through a cut. */
export class CapMaterial extends MeshPhysicalNodeMaterial {
  // three refreshes a cap's uniforms at every draw, because the material has nodes among its properties.
  constructor(
    up: ArrayLike<number>,
    /** Public, since three tells shaders apart by the values of their materials' properties. */
    readonly rim: Look['rim'],
    readonly cuts: number,
  ) {
    super({ ...WEBGPU_COVERAGE, side: BackSide, polygonOffset: true, specularIntensity: 0 } as object)
    this.polygonOffsetFactor = CAP_OFFSET.factor
    this.polygonOffsetUnits = CAP_OFFSET.units
    const { x, y, z } = TSL.positionGeometry
    const turned = vector('axisX').mul(x).add(vector('axisY').mul(y)).add(vector('axisZ').mul(z))
    // The model matrix mirrors only to make three flip the winding, so that is undone here.
    this.positionNode = TSL.modelWorldMatrix.mul(TSL.vec4(turned.add(vector4('originAndLayers').xyz), 0)).xyz
    this.normalNode = TSL.cameraViewMatrix.mul(TSL.vec4(up[0], up[1], up[2], 0)).xyz.normalize()
    this.colorNode = vector4('capTone').rgb
  }

  /** A depth that the shader writes gets no polygon offset. */
  override setupDepth({ renderer, camera }: NodeBuilder): void {
    if (!renderer.logarithmicDepthBuffer) return
    const toDepth = 'isOrthographicCamera' in camera! ? TSL.viewZToOrthographicDepth : TSL.viewZToLogarithmicDepth
    const depth = (toDepth(TSL.positionView.z, TSL.cameraNear, TSL.cameraFar) as Node<'float'>).toVar()
    const offset = TSL.fwidth(depth)
      .mul(CAP_OFFSET.factor)
      .add(CAP_OFFSET.units * 2 ** -23)
    TSL.depth.assign(depth.add(offset)).toStack()
  }

  override setupOutput(builder: NodeBuilder, lit: Node): Node {
    const tone = vector4('capTone')
    const has = (bit: number) => TSL.step(0.5, TSL.fract(tone.w.add(0.5).div(bit * 2)))
    const clear = TSL.vec4(
      TSL.mix(tone.rgb, (lit as Node<'vec4'>).rgb.max(tone.rgb.mul(CAP_LEAST_LIGHT)), has(CAP_LIT)),
      1,
    ).toVar()
    const fogged = super.setupOutput(builder, clear) as Node<'vec4'>
    const color = TSL.mix(clear.rgb, fogged.rgb, has(CAP_FOGGED))

    const inverseRows = invertAxes(['axisX', 'axisY', 'axisZ'].map(vector)).map(interpolated)
    const solid = [TSL.positionGeometry, ...inverseRows, vector('solidLow'), vector('solidHigh')]
    const style = { role: 'color', isPremultiplied: false, cuts: this.cuts } as const
    const mask = new MaskNode(builder.camera!, rimStyleNode(builder, this.rim, 'whole'), style)
    const result = mask.run('occlusionOfCap', color, pointFromEye(), ...solid, vector4('originAndLayers').w)
    return TSL.vec4(fogPaint(builder, result, style), result.a)
  }
}
