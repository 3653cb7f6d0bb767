// All that the adapter takes from three beyond its documented API: private fields, and what differs between releases.
// Check this file and `webgpu/draw-hook.ts` first when three changes.
// docs/three-internals.md says what each is for.
import {
  type BatchedMesh,
  type Camera,
  type DataTexture,
  type Material,
  type Object3D,
  type RenderItem,
  type RenderTarget,
  type Scene,
  type Texture,
  REVISION,
  type WebGLRenderer,
  type WebGLRenderList,
} from 'three'
import type { Node, NodeBuilder, NodeFrame } from 'three/webgpu'

export const RELEASE = /* @__PURE__ */ parseInt(REVISION)
/** Whether an object sends `childadded`. */
export const TELLS_OF_CHILDREN = RELEASE >= 170
/** Whether `WebGPURenderer` itself turns a polygon offset round for a reversed depth buffer. */
export const WEBGPU_REVERSES_OFFSETS = RELEASE >= 187

/** The field in which an `EventDispatcher` keeps its listeners. */
export const LISTENERS = '_listeners'

/**
 * Uploads a texture's first rows. Once it has its storage, both renderers upload as many as the image claims to have.
 * Update ranges would take a call for each row, and older releases have none. A renderer that has missed a version gets
 * the whole texture first.
 */
export function uploadRows(
  renderer: { initTexture(texture: Texture): void },
  texture: DataTexture,
  rows: number,
): void {
  renderer.initTexture(texture)
  if (rows === 0) return
  const { height } = texture.image
  texture.image.height = rows
  texture.needsUpdate = true
  renderer.initTexture(texture)
  texture.image.height = height
}

// BatchedMesh

export const NOT_DRAWN = -1

/** Counted in indices, or in vertices where there are none. */
export interface Range {
  start: number
  count: number
}

type InstanceRecords = { active: boolean; visible: boolean; geometryIndex: number }[]

interface BatchFields {
  _matricesTexture: DataTexture
  _colorsTexture?: DataTexture | null
  _indirectTexture: DataTexture
  _geometryInfo?: Range[]
  _instanceInfo?: InstanceRecords
  /** The names of those two before 0.170. */
  _drawRanges: Range[]
  _drawInfo?: InstanceRecords
  /** Before there were instance records, each geometry was drawn once. */
  _active: boolean[]
  _visibility: boolean[]
}

const fieldsOf = (batch: BatchedMesh) => batch as unknown as BatchFields
const recordsOf = (batch: BatchedMesh) => fieldsOf(batch)._instanceInfo ?? fieldsOf(batch)._drawInfo

/** By geometry id. */
export const rangesOf = (batch: BatchedMesh) => fieldsOf(batch)._geometryInfo ?? fieldsOf(batch)._drawRanges
export const countBatched = (batch: BatchedMesh) => (recordsOf(batch) ?? rangesOf(batch)).length
export const matrixTextureOf = (batch: BatchedMesh) => fieldsOf(batch)._matricesTexture
export const hasBatchColors = (batch: BatchedMesh) => Boolean(fieldsOf(batch)._colorsTexture)
/** It holds the instance of each draw. */
export const idTextureOf = (batch: BatchedMesh) => fieldsOf(batch)._indirectTexture

/** Which of the batch's geometries an instance draws, or `NOT_DRAWN` if it is deleted or hidden. */
export function geometryIdOf(batch: BatchedMesh, instance: number): number {
  const record = recordsOf(batch)?.[instance]
  if (record) return record.active && record.visible ? record.geometryIndex : NOT_DRAWN
  return fieldsOf(batch)._active[instance] && fieldsOf(batch)._visibility[instance] ? instance : NOT_DRAWN
}

/** What one `addGeometry` adds to the versions of a batch's positions and indices together. */
export const versionStepOf = (batch: BatchedMesh) => (batch.geometry.index ? 3 : 2)

// WebGLRenderer

export interface Program {
  /** It ends with the material's `customProgramCacheKey`. */
  readonly cacheKey: string
  isReady(): boolean
}

/** What a renderer keeps of a material. */
export interface Compiled {
  uniforms?: Record<string, unknown>
  programs?: Map<string, Program>
  currentProgram?: Program
  uniformsList?: unknown
}

export const compiledOf = (renderer: WebGLRenderer, material: Material) => renderer.properties.get(material) as Compiled

/**
 * Has a material draw with another program that it already has. `needsUpdate` would do the same, but has three work out
 * the whole key again, which takes as long as a dozen draws. Returns false if there is no such program.
 */
export function switchProgram(compiled: Compiled, cacheKey: string): boolean {
  const program = compiled.programs?.get(cacheKey)
  if (!program) return false
  compiled.currentProgram = program
  compiled.uniformsList = null
  return true
}

/** Whether the GPU has finished every program of a material. A disposed material has none. */
export const isCompiled = (renderer: WebGLRenderer, material: Material) =>
  [...(compiledOf(renderer, material).programs?.values() ?? [])].every((program) => program.isReady())

/**
 * `compileAsync` asks only each material's current program whether it is ready, and may do so before it returns. Until
 * `isDone`, this material's says no, and is the same in every other way.
 */
export function holdCompileAsync(renderer: WebGLRenderer, material: Material, isDone: () => boolean): void {
  const compiled = compiledOf(renderer, material)
  let program = compiled.currentProgram
  Object.defineProperty(compiled, 'currentProgram', {
    configurable: true,
    set: (next: Program) => (program = next),
    get() {
      if (!isDone()) return program && Object.create(program, { isReady: { value: () => false } })
      Object.defineProperty(compiled, 'currentProgram', { value: program, writable: true })
      return program
    },
  })
}

/** Hands over the opaque draws of the render that is starting, once three has sorted them. It must be an outermost one. */
export function onceSorted(renderer: WebGLRenderer, scene: Scene, reorder: (opaque: RenderItem[]) => void): void {
  const list = renderer.renderLists.get(scene, 0)
  const sort = ownSorts.get(list) ?? list.sort
  ownSorts.set(list, sort)
  list.sort = (...given) => {
    ;(list.sort = sort)(...given)
    reorder(list.opaque)
  }
}

const ownSorts = /* @__PURE__ */ new WeakMap<object, WebGLRenderList['sort']>()

/** How many colour attachments the current render target has. Before three 0.162, `texture` is the array. */
export function countOutputs(renderer: WebGLRenderer): number {
  const target = renderer.getRenderTarget()
  const textures = target?.textures ?? target?.texture
  return Array.isArray(textures) ? textures.length : 1
}

/** three writes the screen's colours to such a target, as it does to the canvas. */
export const isHeadsetTarget = (target: RenderTarget) => Reflect.get(target, 'isXRRenderTarget') === true

/** On 0.170 a camera does not tell, and on 0.160 there is no such buffer. */
export const isDepthReversed = (renderer: WebGLRenderer) => renderer.state.buffers.depth.getReversed?.() ?? false

const offsetSigns = /* @__PURE__ */ new WeakMap<WebGLRenderer, { factor: number; units: number }>()
const UNCHANGED = { factor: 1, units: 1 }

/**
 * What to multiply a polygon offset by, so that it keeps its direction. Under a reversed depth buffer some releases turn
 * both numbers round, some one and some neither, so the renderer is given an offset once to see what it does.
 */
export function offsetSignsOf(renderer: WebGLRenderer): { factor: number; units: number } {
  if (!isDepthReversed(renderer)) return UNCHANGED
  if (!offsetSigns.has(renderer)) {
    const gl = renderer.getContext()
    const signFor = (name: number) => (gl.getParameter(name) < 0 ? 1 : -1)
    renderer.state.setPolygonOffset(true, 1, 1)
    offsetSigns.set(renderer, { factor: signFor(gl.POLYGON_OFFSET_FACTOR), units: signFor(gl.POLYGON_OFFSET_UNITS) })
  }
  return offsetSigns.get(renderer)!
}

/** three uploads a material's uniforms when the program changes, but not between two objects that share it. */
export const uploadUniformsAgain = (renderer: WebGLRenderer) =>
  renderer.state.useProgram(null as unknown as WebGLProgram)

// WebGPURenderer

/** The part of `NodeMaterialObserver` that three's types leave out. */
export interface Observer {
  hasNode: boolean
  needsRefresh(draw: { object: Object3D; camera: Camera }, frame: NodeFrame): unknown
}

/** Two steps of building a node material. A classic material gets them when three converts it. */
export interface BuildSteps {
  setupOutput(builder: NodeBuilder, color: Node<'vec4'>): Node<'vec4'>
  setupObserver(builder: NodeBuilder): Observer
}

/** A `NodeBuilder`, with the methods that three's types leave out. */
export const insidesOf = (builder: NodeBuilder) =>
  builder as NodeBuilder & {
    addLineFlowCode(line: string): void
    getNodeProperties(node: Node): object
    getDrawIndex(): string | null
  }

/** Whether the renderer multiplies viewports by the pixel ratio there, as it does on the canvas. */
export const standsForCanvas = (target: RenderTarget | null) => !target || 'isPostProcessingRenderTarget' in target
