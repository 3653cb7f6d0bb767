import {
  OcclusionWorld,
  OcclusionOptions,
  ActorFields,
  CameraFields,
  OccluderFields,
  TargetFields,
  OccluderTraits,
  Vector3,
} from './types/state.js'
export {
  ActorComponent,
  CameraComponent,
  Cut,
  MeshSide,
  MeshSource,
  OccluderComponent,
  OccluderMesh,
  OccluderMode,
  OcclusionComponents,
  PositionSource,
  RadiusUnit,
  SphereMask,
  TargetComponent,
  TransformSource,
  Trigger,
  createOccluderMesh,
} from './types/state.js'

/** One camera's results, with a row for every target. Each column means what that field of `readHole` means. */
interface HoleTable {
  /** The rows in use. The arrays may be longer. */
  readonly count: number
  /** The row's entity. */
  readonly target: Uint32Array
  readonly x: Float64Array
  readonly y: Float64Array
  /** 1 or 0. */
  readonly onScreen: Uint8Array
  readonly hidden: Float64Array
  /** 1 or 0. */
  readonly occluded: Uint8Array
  readonly open: Float64Array
  readonly radius: Float64Array
}

/**
 * Where each value sits in one hole of `getHoles(...).data`. Fields are only ever appended, so step by `stride`.
 * Planes and heights are relative to the camera's eye, and heights run along the world's `up`.
 */
declare const HoleField: Readonly<{
  /** The centre: 0 to 1 across the viewport from its top left. */
  x: 0
  y: 1
  /** Now, in viewport widths. */
  radius: 2
  softness: 3
  /** A point is on the camera's side of the wall plane when `normal · point > planeOffset`. */
  normalX: 4
  normalY: 5
  normalZ: 6
  planeOffset: 7
  /** Nothing at or below this height is cut. */
  keepBelow: 8
  minOpacity: 9
  layers: 10
  /** The target's entity id. */
  target: 11
  /** From this height up, points behind the wall plane are cut too, by a strength from 0 to 1. */
  ceiling: 12
  ceilingStrength: 13
  /** The same for a ceiling that is fading out while another fades in. */
  formerCeiling: 14
  formerCeilingStrength: 15
  /** The tilted ground. Nothing is cut unless `ground · point > groundOffset`. */
  groundX: 16
  groundY: 17
  groundZ: 18
  groundOffset: 19
  /** The two halves of a folded wall plane. Below the ceiling, a point must be on the camera's side of both. */
  leftX: 20
  leftY: 21
  leftZ: 22
  leftOffset: 23
  rightX: 24
  rightY: 25
  rightZ: 26
  rightOffset: 27
  /** A number from `Cut`. With any but `Cut.all`, the fields above are those of `'front'`, for a mask that knows no better. */
  cut: 28
  /** 1 if the ground is tilted or the wall plane folded. With 0, those three planes add nothing. */
  isBent: 29
}>
interface PackedHoles {
  readonly count: number
  readonly stride: number
  readonly data: Float32Array
  /** Open holes that were left out because the camera's limit was reached. */
  readonly dropped: number
}

/** Adds the module to a bitecs world, and returns that world. Its components are then in `world.occlusion`. */
declare function withOcclusion<World extends object>(
  world: World,
  options?: OcclusionOptions<World>,
): World & OcclusionWorld
/** Takes the module off a world and frees what it held. The entities stay, without its components. */
declare function removeOcclusion(world: OcclusionWorld): void

/** Adds `Occluder` if it is missing, and changes the fields given. */
declare function setOccluder(world: OcclusionWorld, eid: number, fields?: OccluderFields): void
/** Adds `OcclusionTarget` if it is missing, and changes the fields given. */
declare function setTarget(world: OcclusionWorld, eid: number, fields?: TargetFields): void
/**
 * Adds `Actor` if it is missing, and changes the fields given. An entity that is no target yet becomes one, with
 * `trigger: 'never'`.
 */
declare function setActor(world: OcclusionWorld, eid: number, fields?: ActorFields): void
/** Adds `Camera` if it is missing, and changes the fields given. */
declare function setCamera(world: OcclusionWorld, eid: number, fields?: CameraFields): void
/**
 * Reads occluders' fields again, after a restore or any other bulk write: all of them, or those among `eids`.
 * Entities that are no occluders are passed over.
 */
declare function refreshOccluders(world: OcclusionWorld, eids?: Iterable<number>): void

interface GridOptions extends OccluderTraits {
  columns: number
  rows: number
  /** Which cells are walls: a number or a boolean for each cell, row by row, or a function. */
  blocked: ArrayLike<number | boolean> | ((column: number, row: number) => boolean)
  /** Default 1. */
  cellSize?: number
  /** Default 3. */
  wallHeight?: number
  /** The outer corner of the first cell, at the foot of the walls. Default the world's origin. */
  origin?: Vector3
}
/**
 * Turns a tile grid into a few merged boxes, and returns their new entities. Columns run along +x. Rows run along +z,
 * or along −y where z is up, so that a map reads the same from above.
 */
declare function addGridOccluders(world: OcclusionWorld, grid: GridOptions): number[]

/** Reads the cameras and the targets, and finds where each target is on each camera's screen. */
declare function ScreenProjectSystem<World extends OcclusionWorld>(world: World): World

/** Finds how much of each target is hidden from each camera, and what its hole should cut. */
declare function OcclusionTraceSystem<World extends OcclusionWorld>(world: World): World

/** Opens and closes the holes and fades occluders and actors by `dt` seconds, and packs each camera's open holes for drawing. */
declare function RadiusFadeSystem<World extends OcclusionWorld>(world: World, dt?: number): World

/** Runs the three systems in order. `dt` is in seconds. */
declare function updateOcclusion<World extends OcclusionWorld>(world: World, dt?: number): World

/** How much of an actor to draw for a camera, from 0 to 1, as of the last update. */
declare function actorOpacity(world: OcclusionWorld, camera: number, actor: number): number

interface HoleReading {
  /** The middle of the body: 0 to 1 across the viewport from its top left. */
  x: number
  y: number
  /** Whether that point is in the viewport, between the near and the far plane. */
  onScreen: boolean
  /** The share of the body that is hidden. */
  hidden: number
  /** Whether `hidden` has reached the target's `threshold`, and not yet fallen below half of it. */
  occluded: boolean
  /** From 0, shut, to 1. */
  open: number
  /** Now, in viewport widths. */
  radius: number
}
/** One target on one camera's screen, as of the last update. Pass `out` to have it filled instead of a new object. */
declare function readHole(
  world: OcclusionWorld,
  camera: number,
  target: number,
  out?: Partial<HoleReading>,
): HoleReading
/**
 * What `readHole` gives, for all targets at once. It is always the same object, and each update rewrites it. Adding or
 * removing a target may reorder the rows and replace the arrays.
 */
declare function getHoleTable(world: OcclusionWorld, camera: number): HoleTable
/** A camera's open holes, laid out as `HoleField` says. Every update rewrites the same object and the same array. */
declare function getHoles(world: OcclusionWorld, camera: number): PackedHoles
/** What the shader gives a `'hole'` surface at a world point: 0 cut away, 1 whole. */
declare function opacityAt(world: OcclusionWorld, camera: number, point: Vector3, layers?: number): number
/** How far an occluder in `'fade'` mode has faded: 0 whole, 1 down to its `fadeOpacity`. */
declare function readFade(world: OcclusionWorld, occluder: number): number

interface LineOfSightOptions {
  /** Only occluders on these layers block. Default: all, whatever their layers. */
  layers?: number
}
/** Whether nothing but actors, foliage and `'passive'` occluders lies between two points. Holes and fades are ignored. */
declare function lineOfSight(world: OcclusionWorld, from: Vector3, to: Vector3, options?: LineOfSightOptions): boolean

interface PickOptions {
  /** Only occluders on these layers are hit. Default: all, whatever their layers. */
  layers?: number
  /** Pass through every occluder that is not `'solid'`, open or not, as click-to-move wants. Default false. */
  ignoreCuttable?: boolean
  /** With `ignoreCuttable`: what lies at or below this height along up is still hit, such as a floor that is not solid. */
  keepBelow?: number
  /** Whether the inside of a cut solid is hit. Match it to the renderer's option. Default true. */
  caps?: boolean
}
interface PickHit {
  eid: number
  point: [number, number, number]
  /** From the eye, or from an orthographic camera's plane, in world units. */
  distance: number
}
/** The first surface still drawn at `x`, `y`: 0 to 1 across the viewport from its top left. */
declare function pick(
  world: OcclusionWorld,
  camera: number,
  x: number,
  y: number,
  options?: PickOptions,
): PickHit | null

type Point = [number, number, number]
/** Plain data for a debug view. Points are in world space, and heights run along up. */
interface SightReport {
  /** From the body to the near plane. Empty while the target is out of view. */
  rays: {
    from: Point
    to: Point
    hidden: boolean
  }[]
  /** `null` while the hole is shut. The wall plane stands on `feet`. */
  gate: {
    feet: Point
    normal: Point
    ground: number
    keepBelow: number
    ceiling: number | null
  } | null
  /**
   * Only while a hole with `cut: 'seen'` is open: the space that the target sees. Its outline goes round at the level
   * of the eye. `ground` and `top` are the heights between which it runs at the target.
   */
  seen?: {
    outline: Point[]
    ground: number
    top: number
  }
  /**
   * Only while a target with `cut: 'room'` or `'storey'` is in a room. The outline goes round on its floor. `floor` and
   * `top` are the heights of that floor and of where its walls are cut.
   */
  room?: {
    outline: Point[]
    floor: number
    top: number
  }
}
/** The `'hole'`, `'fade'` and `'foliage'` occluders on the target's layers that hide any of it now, in order of id. */
declare function listOccluders(world: OcclusionWorld, camera: number, target: number): number[]
/** The sight rays and the gate behind one hole. It casts again and allocates, so it is for debugging. */
declare function describeSight(world: OcclusionWorld, camera: number, target: number): SightReport

declare const LIMITS: Readonly<{
  occluders: 1000000
  targets: 4096
  cameras: 16
  trianglesPerMesh: 5000000
  holesPerCamera: 256
  seenPerCamera: 16
  roomsPerCamera: 8
}>

export {
  ActorFields,
  CameraFields,
  HoleField,
  LIMITS,
  OccluderFields,
  OccluderTraits,
  OcclusionOptions,
  OcclusionTraceSystem,
  OcclusionWorld,
  RadiusFadeSystem,
  ScreenProjectSystem,
  TargetFields,
  Vector3,
  actorOpacity,
  addGridOccluders,
  describeSight,
  getHoleTable,
  getHoles,
  lineOfSight,
  listOccluders,
  opacityAt,
  pick,
  readFade,
  readHole,
  refreshOccluders,
  removeOcclusion,
  setActor,
  setCamera,
  setOccluder,
  setTarget,
  updateOcclusion,
  withOcclusion,
}
export type { GridOptions, HoleReading, HoleTable, LineOfSightOptions, PackedHoles, PickHit, PickOptions, SightReport }
