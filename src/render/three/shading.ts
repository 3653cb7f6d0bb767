// The interface between the adapter's two halves. `follow/` keeps the world in step with a scene, whatever draws it. A
// shading makes one kind of renderer draw the holes, and is told of each change by the other half.
import type { ArrayCamera, Camera, Material, Object3D, Texture } from 'three'
import type { OcclusionWorld } from '../../index'
import type { WholeLook } from '../../mask/look'
import type { WorldLink } from '../world-link'
import type { Drawable } from './objects'

export type Look = WholeLook & { noise?: Texture | null }

/** An object under an occluder root, or a part of an actor. It is the same record from `add` to `remove`. */
export interface Masked {
  readonly object: Drawable
  /** The layers on which holes cut it, or 0 if none do. They hold for all its instances, unless it `varies`. */
  readonly layers: number
  /** Whether any of it has the mode `'fade'`. Its opacity then changes with no event. */
  readonly fades: boolean
  /** Whether it has several instances that the mask may treat differently. */
  readonly varies: boolean
  /** One more than its highest `instanceId` or `batchId`, and 1 for any other object. */
  readonly instanceCount: number
  /** Whether its occluders cover all that it draws, so that a frame can tell if a cut reaches it. It changes with no event. */
  readonly isShapeKnown?: boolean
  /** For a shading to write: the last update in which any camera's frame listed it as masked. */
  listedAt?: number
  layersOf(instance: number): number
  /** What a fade leaves of it now, from 0 to 1. An actor's differs from camera to camera, and is 1 with none. */
  opacityOf(instance: number, camera?: Camera): number
}

export interface ShadingContext {
  readonly world: OcclusionWorld
  readonly link: WorldLink
  readonly scene: Object3D
  /** `setOptions` changes it in place. */
  readonly look: Look
  /** The record of an object, if it is under an occluder root or an actor. */
  maskedOf(object: object): Masked | undefined
  /** The object that an occluder's id stands for, unless the occluder is the game's or another adapter's. */
  objectOf(eid: number): Drawable | undefined
  /** Its `instanceId` or `batchId`, and 0 for any other object. */
  instanceOf(eid: number): number
  /** Call it in each WebXR draw, with the renderer's camera. Its eyes then come through `addCamera` at the next update. */
  notePresenting(headset: ArrayCamera): void
}

export interface Shading {
  /** Why this renderer cannot mask a material, if it cannot. */
  findObstacle(material: Material): string | undefined
  /** Whether the shading itself put this object in the scene. It is never followed, nor is anything under it. */
  owns(object: Object3D): boolean

  add(masked: Masked): void
  /** Its `layers`, `fades`, `varies`, `instanceCount` or some `layersOf` changed, or the game gave it another material. */
  change(masked: Masked): void
  /** The object must get its own materials back. */
  remove(masked: Masked): void
  /** Masks a material that draws a whole pass. */
  addOverride(material: Material): void
  /** Cuts a copy of an occluder as its source is cut. Call it before each render that draws the copy. */
  maskCopy(copy: Drawable): void

  /** `camera` is the one that the renderer draws with: of an `ArrayCamera`, each sub-camera comes by itself. */
  addCamera(camera: Camera, eid: number): void
  removeCamera(camera: Camera): void
  /** `look` has changed. */
  changeLook(): void
  /** From now on the shaders need these cuts, as bits. They start with `FEWEST_CUTS`, and only ever gain. */
  changeCuts(cuts: number): void

  /** Ends a run of the events above. From here on the objects have their final materials, ready to be compiled. */
  commit(): void
  /** Once a frame, after the systems and after `commit`. */
  update(): void
  /** Every object and camera has been removed by now. The world may be gone. */
  dispose(): void
}

export type CreateShading = (context: ShadingContext) => Shading
