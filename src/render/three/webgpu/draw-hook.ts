// The private parts of `WebGPURenderer` through which each draw passes. three has no public way to ready a second
// material for an object without drawing it.
import type { Camera, Material, Object3D, Scene } from 'three'
import type { Renderer } from 'three/webgpu'
import { setDrawBuffers } from '../common/extra-outputs'
import { isCopy } from '../common/object-copy'

type DrawStep = (object: Object3D, material: Material, scene: Scene, camera: Camera, ...rest: unknown[]) => void
/** It calls the hook's `draw` once, unless there is nothing to draw. */
export type DrawRouter = (hook: DrawHook, ...draw: Parameters<DrawStep>) => void

interface RendererFields {
  /** One of the next two. It is set before three calls the scene's `onBeforeRender`. */
  _handleObjectFunction: DrawStep
  _renderObjectDirect: DrawStep
  _createObjectPipeline: DrawStep
  _currentRenderBundle: object | null
  _objects: { createRenderObject(...given: unknown[]): unknown }
  backend: {
    draw(renderObject: RenderObject, info: unknown): void
    createRenderPipeline(renderObject: RenderObject, promises: unknown): void
    /** Each back end has one of these two. */
    gl?: WebGL2RenderingContext
    device?: Record<(typeof PIPELINE_MAKERS)[number], (descriptor: PipelineDescriptor) => unknown>
    compatibilityMode?: boolean
  }
}

interface RenderObject {
  object: Object3D
  material: Material
  context: { textures: unknown[] | null }
}

interface PipelineDescriptor {
  fragment: { targets: { writeMask: number }[] }
}

const PIPELINE_MAKERS = ['createRenderPipeline', 'createRenderPipelineAsync'] as const

/** A silhouette belongs in the picture alone, and three has no setting that keeps a draw out of a pass's other outputs. */
const mustSkipOutputs = ({ object, context }: RenderObject) => (context.textures?.length ?? 1) > 1 && isCopy(object)

/** Comes between a `WebGPURenderer` and each of its draws, once the material is final, and may put another in its place. */
export class DrawHook {
  /** three's record of the last draw: of one object with one material in one pass. */
  lastDrawn: unknown
  private readonly fields: RendererFields
  private readonly undo: (() => void)[] = []
  /** three's function for the draw that is under way, and its arguments. One draw may hold others, as for a shadow map. */
  private step!: DrawStep
  private given!: Parameters<DrawStep>
  private readonly compileStep: DrawStep
  private created = 0
  private readying: Material | undefined

  constructor(
    readonly renderer: Renderer,
    route: DrawRouter,
  ) {
    const fields = (this.fields = renderer as unknown as RendererFields)
    this.compileStep = fields._createObjectPipeline
    for (const name of ['_renderObjectDirect', '_createObjectPipeline'] as const) {
      const step = fields[name]
      this.replace(fields, name, (...given) => {
        const { step: outerStep, given: outerGiven } = this
        this.step = step
        this.given = given
        route(this, given[0], given[1], given[2], given[3])
        this.step = outerStep
        this.given = outerGiven
      })
      if (fields._handleObjectFunction === step) fields._handleObjectFunction = fields[name]
    }
    const { _objects: objects, backend } = fields
    const { createRenderObject } = objects
    const { draw, createRenderPipeline, gl } = backend
    this.replace(
      objects,
      'createRenderObject',
      (...given) => (this.created++, createRenderObject.apply(objects, given)),
    )
    this.replace(backend, 'draw', (renderObject, info) => {
      this.lastDrawn = renderObject
      if (renderObject.material === this.readying) return
      const count = gl && mustSkipOutputs(renderObject) ? renderObject.context.textures!.length : 0
      if (count) setDrawBuffers(gl!, 1, count)
      draw.call(backend, renderObject, info)
      if (count) setDrawBuffers(gl!, count, count)
    })
    this.replace(backend, 'createRenderPipeline', (renderObject, promises) => {
      const { device, compatibilityMode } = backend
      const undoFrom = this.undo.length
      // WebGPU's compatibility mode allows only one write mask for all outputs.
      for (const name of device && !compatibilityMode && mustSkipOutputs(renderObject) ? PIPELINE_MAKERS : []) {
        const create = device![name]
        this.replace(device!, name, (descriptor) => {
          for (const target of descriptor.fragment.targets.slice(1)) target.writeMask = 0
          return create.call(device, descriptor)
        })
      }
      try {
        createRenderPipeline.call(backend, renderObject, promises)
      } finally {
        for (const undo of this.undo.splice(undoFrom)) undo()
      }
    })
  }

  /** Returns whether three had to ready this material for this object first, or is only asked to do that. */
  draw(material: Material): boolean {
    const { created, step, given } = this
    given[1] = material
    step.apply(this.renderer, given)
    return this.created !== created || step === this.compileStep
  }

  /** Does all that `draw` does except the drawing. */
  ready(material: Material): void {
    this.readying = material
    try {
      this.draw(material)
    } finally {
      this.readying = undefined
    }
  }

  isRecording(): boolean {
    return this.fields._currentRenderBundle !== null
  }

  remove(): void {
    for (const undo of this.undo) undo()
    this.fields._handleObjectFunction = this.fields._renderObjectDirect
  }

  private replace<Owner extends object, Name extends keyof Owner>(owner: Owner, name: Name, method: Owner[Name]): void {
    const own = Object.getOwnPropertyDescriptor(owner, name)
    owner[name] = method
    this.undo.push(() => (own ? Object.defineProperty(owner, name, own) : Reflect.deleteProperty(owner, name)))
  }
}
