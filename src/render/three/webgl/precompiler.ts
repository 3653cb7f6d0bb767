// Opening a hole must compile nothing. So whenever three compiles one of a patch's two programs, it is made to compile
// the other under the same conditions: straight after the draw, or before the promise of `compileAsync` settles.
import { type Camera, type Material, Object3D, type Scene, type WebGLRenderer } from 'three'
import { holdCompileAsync, isCompiled } from '../internals'

/** Given this range, three readies the program and then finds nothing to draw. */
const NO_RANGE = { start: 0, count: -1 }

/** What `renderer.compile` needs. */
export interface Stage {
  scene: Object3D
  camera: Camera
  /** The objects that are drawn with the patches, and any others whose shaders must be ready. */
  objects: Object3D[]
}

/** A material with a plain and a masked program. */
interface TwoPrograms {
  readonly material: Material
  flipProgram(): void
}

export class Precompiler<Patch extends TwoPrograms> {
  /** The object that is being drawn. */
  drawn: Object3D | undefined
  /** How many renders are under way. A mirror starts one inside another. */
  private depth = 0
  private isBusy = false
  private readonly waiting = new Set<Patch>()
  /** The renderer that will compile the waiting patches, once the game's `compile` has returned. */
  private renderer: WebGLRenderer | undefined
  /** The materials whose programs the GPU may still be working on. */
  private readonly unfinished = new Set<Material>()

  constructor(private readonly prepare: (renderer: WebGLRenderer, patches: ReadonlySet<Patch>) => Stage | undefined) {}

  get isRendering(): boolean {
    return this.depth > 0
  }

  beginRender(): void {
    this.depth++
  }

  endRender(): void {
    this.depth = Math.max(0, this.depth - 1)
    this.drawn = undefined
  }

  /** Call it between frames, since a render that throws never reaches `endRender`. */
  reset(): void {
    this.depth = 0
    this.drawn = undefined
  }

  /** Call it when three compiles a patch's material. Under troika's materials the hook gets no renderer. */
  noteCompile(patch: Patch, renderer: WebGLRenderer | undefined): void {
    if (this.isBusy) return
    if (this.isRendering && this.drawn) return this.compileAfterDraw(patch, this.drawn)
    this.waiting.add(patch)
    if (!renderer) return
    holdCompileAsync(renderer, patch.material, () => this.isFinished(renderer))
    if (this.renderer) return
    this.renderer = renderer
    const target = renderer.getRenderTarget()
    queueMicrotask(() => {
      const current = renderer.getRenderTarget()
      if (current !== target) renderer.setRenderTarget(target)
      this.run(() => this.compileWaiting(renderer))
      if (current !== target) renderer.setRenderTarget(current)
    })
  }

  private compileAfterDraw(patch: Patch, object: Object3D): void {
    const { material } = patch
    // three draws each side of a two-sided transparent material with a program of its own.
    const { side } = material
    const { onAfterRender } = object
    const wasOwn = Object.hasOwn(object, 'onAfterRender')
    object.onAfterRender = (renderer, scene, camera, geometry, drawnWith, group) => {
      if (wasOwn) object.onAfterRender = onAfterRender
      else Reflect.deleteProperty(object, 'onAfterRender')
      const sideAfter = material.side
      material.side = side
      patch.flipProgram()
      this.run(() => renderer.renderBufferDirect(camera, scene, geometry, material, object, NO_RANGE))
      patch.flipProgram()
      material.side = sideAfter
      onAfterRender.call(object, renderer, scene, camera, geometry, drawnWith, group)
    }
  }

  /** Compiles both programs, since the game may have compiled only some of the objects that share a patch. */
  private compileWaiting(renderer: WebGLRenderer): void {
    const patches = new Set(this.waiting)
    const stage = this.prepare(renderer, patches)
    this.waiting.clear()
    this.renderer = undefined
    if (!stage) return
    // The objects stay where they are, and their children and lights are left out.
    const list = new Object3D()
    list.traverse = (visit) => stage.objects.forEach((object) => visit(object))
    for (let i = 0; i < 2; i++) {
      for (const patch of patches) patch.flipProgram()
      for (const material of renderer.compile(list, stage.camera, stage.scene as Scene)) this.unfinished.add(material)
    }
  }

  private isFinished(renderer: WebGLRenderer): boolean {
    if (this.renderer || this.isBusy) return false
    for (const material of this.unfinished) {
      if (!isCompiled(renderer, material)) return false
      this.unfinished.delete(material)
    }
    return true
  }

  private run(work: () => void): void {
    this.isBusy = true
    try {
      work()
    } finally {
      this.isBusy = false
    }
  }
}
