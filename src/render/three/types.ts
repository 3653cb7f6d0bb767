import type { Camera, Intersection, Material, Mesh, Object3D, Texture } from 'three'
import type {
  ActorFields,
  CameraFields,
  OccluderTraits,
  OcclusionOptions,
  OcclusionWorld,
  TargetFields,
} from '../../index'
import type { Vector3 } from '../../input/rules'
import type { WallLook } from '../../mask/look'

export interface ThreeOptions extends WallLook {
  /** A texture that repeats, whose red channel shapes a ragged rim. Default `null`: the built-in noise. */
  noise?: Texture | null
}

/** For the world that the adapter makes when it is given none. */
export interface ThreeWorldOptions extends Pick<OcclusionOptions, 'onWarning'> {
  /** Default: the scene's `up`. */
  up?: Vector3
}

export type ThreeOccluderTraits = Omit<OccluderTraits, 'dynamic' | 'color'> & {
  /** False: these objects do not change, and cost nothing in a frame. Call again to read them again. Default true. */
  dynamic?: boolean
}

/** Red, green and blue as the screen shows them, from 0 to 1, and an opacity if that is not 1. */
export type Silhouette = ArrayLike<number>

/** `bodyHeight`, `bodyRadius` and `offset` are measured from the object's meshes, unless they are given. */
export interface ThreeTargetFields extends Omit<TargetFields, 'position'> {
  /** From the object's origin to its feet, in world units. */
  offset?: Vector3
  /** The game's own entity, to use in place of a new one. It lives on when the target is removed. */
  entity?: number
  /** A flat colour wherever the level hides it. Default `null`: none. */
  silhouette?: Silhouette | null
}

export interface ThreeActorFields extends ThreeTargetFields, ActorFields {}

export interface ThreeOcclusion {
  /** The world that its entities are in, for `readHole`, `pick` and the other queries. */
  readonly world: OcclusionWorld

  /**
   * Makes an occluder of all that is drawn in the tree, except targets, and follows it as children come, go, move and
   * hide. Call it again to change the traits of some.
   */
  addOccluders(root: Object3D, traits?: ThreeOccluderTraits): void
  /** Keeps an object in sight, and returns its entity. Call it again to change the fields. */
  addTarget(object: Object3D, fields?: ThreeTargetFields): number
  /**
   * Makes an object an actor, and returns its entity: a character that is drawn whole, thinned whole, or not at all.
   * Call it again to change the fields.
   */
  addActor(object: Object3D, fields?: ThreeActorFields): number
  /** Gives a camera holes, and returns its entity. Other cameras, such as a mirror's, see the walls whole. */
  addCamera(camera: Camera, fields?: Pick<CameraFields, 'sphereMask'>): number
  /** Lets go of every occluder, target, actor and camera in the tree. */
  remove(root: Object3D): void
  /** Masks a material that draws a whole pass, as `scene.overrideMaterial` does. */
  maskOverride(material: Material): void

  /** Call it once a frame, after moving things and before rendering. `dt` is in seconds. */
  update(dt?: number): void
  /** The two halves of `update`, for a game that runs the three systems itself, between them. */
  beforeSystems(): void
  afterSystems(): void

  /** Drops the `Raycaster` hits on surfaces that this camera sees less than half of, and on actors that are gone. */
  filterHits<Hit extends Intersection>(hits: Hit[], camera: Camera): Hit[]
  /** The mesh that an id from `pick` or `listOccluders` stands for. `instance` is an `instanceId` or a `batchId`. */
  objectOf(eid: number): { object: Mesh; instance: number } | undefined
  /** An object's ids, by instance, for `readFade`. They are not bitecs entities, and no entity can have one of them. */
  entitiesOf(object: Object3D): readonly number[]

  /** Changes the options given. */
  setOptions(options: ThreeOptions): void
  /** Restores the materials, removes its targets and cameras, and frees what it made. */
  dispose(): void
}
