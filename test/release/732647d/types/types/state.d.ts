/** Three numbers. A plain array, a typed array and a gl-matrix `vec3` all fit. */
type Vector3 = ArrayLike<number>

interface ActorFields {
  /** What is left of it while it hides a target that is no actor. Default 0.35. */
  fadeOpacity?: number
}
interface ActorComponent {
  fadeOpacity: Float32Array
}

declare const ClipDepth: Readonly<{
  minusOneToOne: 0
  zeroToOne: 1
  reversed: 2
}>

/** Cuts everything near the eye. */
interface SphereMask {
  /** In world units. */
  radius: number
  /** The share of the radius taken by the rim. Default 0.2. */
  softness?: number
  /** Only points whose distance from the eye lies within this are cut. Default `[0, Infinity]`. */
  range?: ArrayLike<number>
}
interface CameraFields {
  /** World to camera, column-major. */
  view?: ArrayLike<number>
  /** Perspective or orthographic, column-major. */
  projection?: ArrayLike<number>
  /** The projection's depth from near to far: −1 to 1 as in WebGL, the default; 0 to 1 as in WebGPU; or 1 to 0. */
  clipDepth?: keyof typeof ClipDepth
  /** The viewport, in drawing-buffer pixels from the bottom left. */
  x?: number
  y?: number
  width?: number
  height?: number
  sphereMask?: SphereMask | null
}
interface CameraComponent {
  view: Float64Array[]
  projection: Float64Array[]
  x: Float32Array
  y: Float32Array
  width: Float32Array
  height: Float32Array
  /** Radius (0 for none), softness, and the two ends of the range. */
  sphereMask: Float64Array[]
}

type MeshSide = 'both' | 'front' | 'back'
interface MeshSource {
  /** x, y, z for each vertex. */
  positions: ArrayLike<number>
  /** Three for each triangle, counter-clockwise seen from outside. Without them, every three vertices make one. */
  indices?: ArrayLike<number> | null
  /**
   * The side of its triangles that is drawn. The other hides nothing from a camera and is not picked. It still blocks
   * `lineOfSight`, and is still ground. Default `'both'`.
   */
  side?: MeshSide
}

/** Triangles and their search tree. Any number of occluders, in any number of worlds, can share one. */
interface OccluderMesh {
  /** Degenerate triangles are not counted. */
  readonly triangleCount: number
}
/** Copies the triangles and builds their tree. Pass the result to `setOccluder` as `mesh`. */
declare function createOccluderMesh(source: MeshSource): OccluderMesh

declare const OccluderMode: Readonly<{
  hole: 0
  fade: 1
  solid: 2
  passive: 3
  foliage: 4
}>
/** How an occluder takes part, whatever its shape. */
interface OccluderTraits {
  /** True: direct writes to its fields are picked up every update. Default false. */
  dynamic?: boolean
  /**
   * `'hole'`, the default, is cut; `'fade'` fades as a whole; `'solid'` is never cut and opens nothing; `'passive'` is
   * cut but hides nothing; `'foliage'` opens a hole and is cut, but is no wall, ground or ceiling.
   */
  mode?: keyof typeof OccluderMode
  /** Fading occluders with the same group, other than 0, fade together. Default 0. */
  group?: number
  /** What a faded occluder keeps. Default 0.2. */
  fadeOpacity?: number
  /** 8 bits. Default 1. */
  layers?: number
  /** RGB from 0 to 1, for the regl draw command. Default stone grey. */
  color?: Vector3
}
interface OccluderFields extends OccluderTraits {
  position?: Vector3
  /** A quaternion: x, y, z, w. */
  rotation?: ArrayLike<number>
  /** A box's size. Negative mirrors, and 0 on one axis flattens. */
  scale?: Vector3
  /** In place of the three above: a column-major affine matrix, shear included. */
  matrix?: ArrayLike<number>
  /** From `createOccluderMesh`. Default `null`: the centred unit cube. */
  mesh?: OccluderMesh | null
}
interface OccluderComponent {
  x: Float64Array
  y: Float64Array
  z: Float64Array
  qx: Float32Array
  qy: Float32Array
  qz: Float32Array
  qw: Float32Array
  sx: Float32Array
  sy: Float32Array
  sz: Float32Array
  /** What a `matrix` has beyond position, rotation and scale. */
  shearXY: Float32Array
  shearXZ: Float32Array
  shearYZ: Float32Array
  /** 1 when `setOccluder` gave it a mesh. */
  hasMesh: Uint8Array
  dynamic: Uint8Array
  mode: Uint8Array
  group: Int32Array
  fadeOpacity: Float32Array
  layers: Uint8Array
  r: Float32Array
  g: Float32Array
  b: Float32Array
}

declare const RadiusUnit: Readonly<{
  viewportWidth: 0
  viewportHeight: 1
  world: 2
}>
declare const Trigger: Readonly<{
  hidden: 0
  always: 1
  never: 2
}>
declare const Cut: Readonly<{
  front: 0
  all: 1
  seen: 2
  room: 3
  storey: 4
}>
interface TargetFields {
  /** The feet. Default the origin, or what the world's `position` option gives. */
  position?: Vector3
  /** The upright capsule that should be seen. Defaults 1.8 and 0.4. */
  bodyHeight?: number
  bodyRadius?: number
  /** The full hole, in `radiusUnit`. Until it is set: 0.1, or as much more as it takes to show the whole body. */
  radius?: number
  /** Default `'viewportWidth'`. A new unit needs a `radius` with it. */
  radiusUnit?: keyof typeof RadiusUnit
  /** The share of the radius taken by the rim; 0 is a hard edge. Default 0.2. */
  softness?: number
  /** What is left of the wall inside the hole. Default 0. */
  minOpacity?: number
  /** Seconds from shut to fully open, and back. Default 0.3. */
  fadeDuration?: number
  /** The hidden share of the body at which the hole opens. It closes below half of that. Default 0.4. */
  threshold?: number
  /** Seconds in plain sight before closing starts. Default 0.15. */
  closeDelay?: number
  /** Nothing this close above the ground is cut. Default 0.14 × `bodyHeight`, and 0.3 × for a room's lowered walls. */
  keepHeight?: number
  /** What opens the hole. Default `'hidden'`. */
  trigger?: keyof typeof Trigger
  /**
   * `'front'`, the default, cuts what is on the camera's side of the target. `'room'` does that out of doors. Indoors it
   * takes the top off the building, lowers the near walls and puts lids on the other rooms. `'storey'` is the same with
   * no lids. `'seen'` cuts what hides the places that the target can see. `'all'` cuts the whole circle.
   */
  cut?: keyof typeof Cut
  /** 8 bits: which occluders open this hole and are cut by it. Default `0xff`. */
  layers?: number
}
interface TargetComponent {
  x: Float64Array
  y: Float64Array
  z: Float64Array
  /** 1: use `x`, `y`, `z` even though the world has a `position` option. */
  ownPosition: Uint8Array
  bodyHeight: Float32Array
  bodyRadius: Float32Array
  radius: Float32Array
  radiusUnit: Uint8Array
  softness: Float32Array
  minOpacity: Float32Array
  fadeDuration: Float32Array
  threshold: Float32Array
  closeDelay: Float32Array
  /** −1 until set. */
  keepHeight: Float32Array
  trigger: Uint8Array
  cut: Uint8Array
  layers: Uint8Array
}

type WarningHandler = (message: string) => void

/** Writes the game's own world matrix of an entity: 16 numbers, column-major. */
type TransformSource = (out: Float64Array, eid: number) => void

interface OcclusionComponents {
  readonly Occluder: OccluderComponent
  readonly OcclusionTarget: TargetComponent
  readonly Camera: CameraComponent
  /** Not enumerable, so that a snapshot of `Object.values(world.occlusion)` keeps its layout. */
  readonly Actor: ActorComponent
}
/** A bitecs world that `withOcclusion` has been called on. */
interface OcclusionWorld {
  readonly occlusion: OcclusionComponents
}
/** The game's own positions: a component with `x`, `y` and `z` arrays, or a function that writes three numbers. */
type PositionSource =
  | {
      readonly x: ArrayLike<number>
      readonly y: ArrayLike<number>
      readonly z: ArrayLike<number>
    }
  | ((out: Float64Array, eid: number) => void)
interface OcclusionOptions<World = object> {
  /** The frame's time step in seconds, for when `RadiusFadeSystem` is given none. */
  deltaSeconds?: (world: World) => number
  /** The game's own positions, read every update for each target that was given no `position`. */
  position?: PositionSource
  /**
   * The game's own world matrices, for each occluder that was given no placement: read when it is added or refreshed,
   * and in each update if it is `dynamic`.
   */
  transform?: TransformSource
  /** Entities to make room for at once. Without it the arrays start small and grow. */
  capacity?: number
  /** Default `[0, 1, 0]`. */
  up?: Vector3
  /** Hears of bad data met during a frame. Default `console.warn`. */
  onWarning?: WarningHandler
}

export { Cut, OccluderMode, RadiusUnit, Trigger, createOccluderMesh }
export type {
  ActorComponent,
  ActorFields,
  CameraComponent,
  CameraFields,
  MeshSide,
  MeshSource,
  OccluderComponent,
  OccluderFields,
  OccluderMesh,
  OccluderTraits,
  OcclusionComponents,
  OcclusionOptions,
  OcclusionWorld,
  PositionSource,
  SphereMask,
  TargetComponent,
  TargetFields,
  TransformSource,
  Vector3,
}
