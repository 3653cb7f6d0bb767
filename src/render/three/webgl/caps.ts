import {
  BackSide,
  Box3,
  BufferAttribute,
  Color,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
  ShaderMaterial,
  SRGBColorSpace,
} from 'three'
import { cutLayersOf } from '../../../components/occluder'
import { OCCLUSION_GLSL } from '../../../mask/opacity-glsl'
import { CAP_OFFSET, MULTISAMPLED_CAP_OFFSET, RimStyle, SURFACE_GLSL } from '../../../mask/surface-glsl'
import { IdList, lengthFor } from '../../../spatial/arrays'
import { BOUNDS_SIZE, TO_MAX } from '../../../spatial/bounds'
import { AXES_SIZE, IS_FLAT, IS_MIRRORED } from '../../../spatial/shapes'
import { findWithinPlanes } from '../../../spatial/tree-query'
import type { State } from '../../../world/state'
import type { View } from '../../../world/view'
import type { MaskData } from '../../mask-data'
import { MeshCache } from '../../mesh-cache'
import { CUT_INTO, Reach } from '../../reach'
import { type Vertices, verticesOf } from '../../vertices'
import type { Look, ShadingContext } from '../shading'
import { COVERAGE_SETTINGS } from './material-patch'
import type { SharedUniforms } from './uniforms'

/** Per instance: three axes, then the origin and the layers. */
const INSTANCE_SIZE = AXES_SIZE + 4
const VARYINGS =
  'varying vec3 fromEye, toEye, local, localToEye; flat varying vec3 low; flat varying vec4 highAndLayers;'

const vertexShader = /* glsl */ `
#include <common>
#include <logdepthbuf_pars_vertex>
attribute vec3 solidLow, solidHigh, axisX, axisY, axisZ;
attribute vec4 originAndLayers;
uniform vec4 occlusionViewer;
${VARYINGS}

void main() {
  mat3 axes = mat3(axisX, axisY, axisZ);
  // The model matrix mirrors only to make three flip the winding, so that is undone here.
  vec4 inView = modelViewMatrix * vec4(mat3(modelMatrix) * (axes * position + originAndLayers.xyz), 1.0);
  fromEye = inverse(mat3(viewMatrix)) * inView.xyz;
  toEye = occlusionViewer.xyz - fromEye * occlusionViewer.w;
  local = position;
  localToEye = inverse(axes) * toEye;
  low = solidLow;
  highAndLayers = vec4(solidHigh, originAndLayers.w);
  gl_Position = projectionMatrix * inView;
  #include <logdepthbuf_vertex>
}`

const fragmentShader = /* glsl */ `
${OCCLUSION_GLSL}${SURFACE_GLSL}
#include <logdepthbuf_pars_fragment>
uniform vec3 capColor;
${VARYINGS}

void main() {
  gl_FragColor = vec4(capColor, occlusionCapAlpha(fromEye, toEye, local, localToEye, low, highAndLayers.xyz, highAndLayers.w));
  #include <logdepthbuf_fragment>
  #include <colorspace_fragment>
}`

/** The caps of all instances of one mesh that have the same handedness. */
class CapMesh extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  readonly eids = new IdList()
  private instances = new InstancedInterleavedBuffer(new Float32Array(0), INSTANCE_SIZE)

  constructor({ positions, solidBounds, solidCount }: Vertices, material: ShaderMaterial, isMirrored: boolean) {
    super(new InstancedBufferGeometry(), material)
    const bounds = new InterleavedBuffer(solidBounds, BOUNDS_SIZE)
    this.geometry.setAttribute('position', new BufferAttribute(positions.subarray(0, solidCount * 3), 3))
    this.geometry.setAttribute('solidLow', new InterleavedBufferAttribute(bounds, 3, 0))
    this.geometry.setAttribute('solidHigh', new InterleavedBufferAttribute(bounds, 3, TO_MAX))
    this.geometry.instanceCount = 0
    // Empty, so that caps add nothing to the bounds of the scene.
    this.geometry.boundingBox = new Box3()
    this.matrixWorld.makeScale(isMirrored ? -1 : 1, 1, 1)
    this.frustumCulled = this.matrixAutoUpdate = this.matrixWorldAutoUpdate = false
    this.layers.enableAll()
  }

  override raycast(): void {}

  /** Positions are relative to the first instance, so that they stay exact far from the world's origin. */
  fill({ scene: { shapes }, components }: State): void {
    const { ids, count } = this.eids
    this.geometry.instanceCount = count
    this.visible = count > 0
    if (count === 0) return
    if (count > this.instances.count) this.grow(lengthFor(count, this.instances.count))
    const { array } = this.instances
    const anchor = ids[0] * 3
    this.matrixWorld.setPosition(shapes.origins[anchor], shapes.origins[anchor + 1], shapes.origins[anchor + 2])
    for (let i = 0, at = 0; i < count; i++) {
      for (let j = 0; j < AXES_SIZE; j++) array[at++] = shapes.axes[ids[i] * AXES_SIZE + j]
      for (let axis = 0; axis < 3; axis++)
        array[at++] = shapes.origins[ids[i] * 3 + axis] - shapes.origins[anchor + axis]
      array[at++] = components.Occluder.layers[ids[i]]
    }
    this.instances.needsUpdate = true
    this.eids.count = 0
  }

  private grow(capacity: number): void {
    this.geometry.dispose()
    this.instances = new InstancedInterleavedBuffer(new Float32Array(capacity * INSTANCE_SIZE), INSTANCE_SIZE)
    ;['axisX', 'axisY', 'axisZ', 'originAndLayers'].forEach((name, i) => {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.instances, i < 3 ? 3 : 4, i * 3))
    })
  }
}

const NO_VERTICES: Vertices = {
  count: 0,
  solidCount: 0,
  positions: new Float32Array(0),
  normals: new Float32Array(0),
  solidBounds: new Float32Array(0),
}
const reach = new Reach()
const visible = new IdList()

/** A cap would stand out where three draws no whole, opaque outside. */
const looksSolid = (material?: Material) =>
  material?.visible &&
  material.colorWrite &&
  material.side !== BackSide &&
  material.opacity === 1 &&
  !material.clippingPlanes?.length &&
  !('wireframe' in material && material.wireframe)

/** Draws the insides of the cut solids, from the module's own copy of them, so the user's objects need no children. */
export class Caps {
  readonly group = new Group()
  private readonly material: ShaderMaterial
  private readonly color = new Color()
  private readonly meshes: MeshCache<CapMesh[]>
  /** Always drawn, with no triangles, so that the shader is compiled before the first hole opens. */
  private readonly primer: CapMesh
  private readonly queued = new Set<number>()

  constructor(
    private readonly look: Look,
    shared: SharedUniforms,
  ) {
    const uniforms = { ...shared.uniforms, capColor: { value: this.color } }
    const material = (this.material = new ShaderMaterial({ vertexShader, fragmentShader, uniforms, side: BackSide }))
    Object.assign(material, COVERAGE_SETTINGS, { polygonOffset: true, allowOverride: false })
    material.onBeforeRender = (renderer, _scene, camera) => {
      const hasSamples = shared.hasSamples(renderer)
      const { factor, units } = hasSamples ? MULTISAMPLED_CAP_OFFSET : CAP_OFFSET
      material.polygonOffsetFactor = factor
      material.polygonOffsetUnits = units
      const isCovered = look.rim === 'coverage' && hasSamples
      shared.bind(
        renderer,
        camera,
        isCovered ? RimStyle.coverage : look.rim === 'blend' ? RimStyle.wholeOnly : RimStyle.dither,
      )
    }
    this.primer = new CapMesh(NO_VERTICES, material, false)
    this.group.add(this.primer).name = 'occlusion caps'
    // A copy of the scene has no holes, and so needs no caps.
    this.group.clone = () => new Group()
    this.meshes = new MeshCache(
      (mesh) => {
        const vertices = verticesOf(mesh)
        const pair =
          vertices.solidCount > 0 ? [false, true].map((isMirrored) => new CapMesh(vertices, material, isMirrored)) : []
        for (const each of pair) this.group.add(each)
        return pair
      },
      (pair) => pair.forEach((each) => each.removeFromParent().geometry.dispose()),
    )
  }

  /** Finds the occluders, among the adapter's own, that a camera's mask cuts into. */
  collect({ scene, components }: State, view: View, mask: MaskData, objectOf: ShadingContext['objectOf']): void {
    if (!this.look.caps || !view.usable || mask.cutsNothing()) return
    findWithinPlanes(visible, scene.tree, view.lens.frustum)
    for (let i = 0; i < visible.count; i++) {
      const eid = visible.ids[i]
      const kind = scene.shapes.kinds[eid]
      const layers = cutLayersOf(components.Occluder, eid)
      if (layers === 0 || kind & IS_FLAT) continue
      reach.measure(scene, eid, view.lens)
      if (reach.findCut(view, mask.texture, layers) !== CUT_INTO || this.queued.has(eid)) continue
      const material = objectOf(eid)?.material
      if (!(Array.isArray(material) ? material.every(looksSolid) : looksSolid(material))) continue
      this.queued.add(eid)
      this.meshes.get(scene.shapes.meshOf(eid))[kind & IS_MIRRORED ? 1 : 0]?.eids.push(eid)
    }
  }

  /** Shows what was collected since the last call. */
  show(state: State): void {
    const capColor = this.look.capColor ?? [0.45, 0.45, 0.45]
    this.color.setRGB(capColor[0], capColor[1], capColor[2], SRGBColorSpace)
    this.meshes.sweep(state.scene.shapes)
    for (const pair of this.meshes.entries.values()) for (const mesh of pair) mesh.fill(state)
    this.queued.clear()
  }

  dispose(): void {
    this.group.removeFromParent()
    this.meshes.clear()
    this.primer.geometry.dispose()
    this.material.dispose()
  }
}
