import type { Camera, Material, Object3D } from 'three'
import { type State, stateOf } from '../../../world/state'
import type { Look, Masked, Shading, ShadingContext } from '../shading'
import { Caps } from './caps'
import { Materials } from './materials'
import { findObstacle } from './shader-patch'
import { Surface } from './surface'
import { CameraMask, SharedUniforms } from './uniforms'

/** Draws the holes with `WebGLRenderer`, by patching the shaders of the game's own materials. */
export class WebGLShading implements Shading {
  readonly findObstacle = findObstacle
  private readonly state: State
  private readonly shared: SharedUniforms
  private readonly materials: Materials
  private readonly caps: Caps
  private readonly surfaces = new Map<object, Surface>()
  private readonly fading = new Set<Surface>()
  private readonly cameras = new Map<Camera, number>()
  private rim: Look['rim']

  constructor(private readonly context: ShadingContext) {
    const { world, scene, look } = context
    this.state = stateOf('createThreeOcclusion', world)
    this.rim = look.rim
    this.shared = new SharedUniforms(look)
    this.materials = new Materials(scene, this.surfaces, this.state.warnings, look, this.shared)
    this.caps = new Caps(look, this.shared)
  }

  owns(object: Object3D): boolean {
    return object === this.caps.group
  }

  add(masked: Masked): void {
    this.surfaces.set(masked.object, new Surface(masked))
    this.change(masked)
  }

  change(masked: Masked): void {
    const surface = this.surfaces.get(masked.object)!
    surface.read()
    if (masked.fades) this.fading.add(surface)
    else this.fading.delete(surface)
    this.materials.isStale = true
  }

  remove({ object }: Masked): void {
    const surface = this.surfaces.get(object)!
    this.surfaces.delete(object)
    this.fading.delete(surface)
    this.materials.release(object)
    surface.dispose()
  }

  addOverride(material: Material): void {
    this.materials.addOverride(material)
  }

  addCamera(camera: Camera, eid: number): void {
    this.cameras.set(camera, eid)
    this.shared.masks.set(camera, new CameraMask())
  }

  removeCamera(camera: Camera): void {
    this.cameras.delete(camera)
    this.shared.masks.get(camera)!.texture.dispose()
    this.shared.masks.delete(camera)
  }

  changeLook(): void {
    if (this.rim !== this.context.look.rim) this.materials.removePatches()
    this.rim = this.context.look.rim
  }

  commit(): void {
    this.materials.update()
  }

  update(): void {
    const { state, caps } = this
    const { scene, look, objectOf } = this.context
    for (const surface of this.fading) surface.read()
    for (const [camera, eid] of this.cameras) {
      const [view, mask] = [state.findView(eid)!, this.shared.masks.get(camera)!]
      mask.update(state, view, look, camera.reversedDepth)
      caps.collect(state, view, mask.data, objectOf)
    }
    caps.show(state)
    // Also after `scene.clear()`.
    if (caps.group.parent !== scene) scene.add(caps.group)
  }

  dispose(): void {
    this.materials.removePatches()
    this.caps.dispose()
    this.shared.dispose()
  }
}
