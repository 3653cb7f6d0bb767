import {
  OcclusionWorld,
  OcclusionOptions,
  CameraFields,
  OccluderFields,
  TargetFields,
  OccluderTraits,
  Vector3,
} from './types/state.js'
export {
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
interface HoleTable {
  readonly count: number
  readonly target: Uint32Array
  readonly x: Float64Array
  readonly y: Float64Array
  readonly onScreen: Uint8Array
  readonly hidden: Float64Array
  readonly occluded: Uint8Array
  readonly open: Float64Array
  readonly radius: Float64Array
}
declare const HoleField: Readonly<{
  x: 0
  y: 1
  radius: 2
  softness: 3
  normalX: 4
  normalY: 5
  normalZ: 6
  planeOffset: 7
  keepBelow: 8
  minOpacity: 9
  layers: 10
  target: 11
  ceiling: 12
  ceilingStrength: 13
  formerCeiling: 14
  formerCeilingStrength: 15
  groundX: 16
  groundY: 17
  groundZ: 18
  groundOffset: 19
  leftX: 20
  leftY: 21
  leftZ: 22
  leftOffset: 23
  rightX: 24
  rightY: 25
  rightZ: 26
  rightOffset: 27
  cut: 28
  isBent: 29
}>
interface PackedHoles {
  readonly count: number
  readonly stride: number
  readonly data: Float32Array
  readonly dropped: number
}
declare function withOcclusion<World extends object>(
  world: World,
  options?: OcclusionOptions<World>,
): World & OcclusionWorld
declare function removeOcclusion(world: OcclusionWorld): void
declare function setOccluder(world: OcclusionWorld, eid: number, fields?: OccluderFields): void
declare function setTarget(world: OcclusionWorld, eid: number, fields?: TargetFields): void
declare function setCamera(world: OcclusionWorld, eid: number, fields?: CameraFields): void
declare function refreshOccluders(world: OcclusionWorld, eids?: Iterable<number>): void
interface GridOptions extends OccluderTraits {
  columns: number
  rows: number
  blocked: ArrayLike<number | boolean> | ((column: number, row: number) => boolean)
  cellSize?: number
  wallHeight?: number
  origin?: Vector3
}
declare function addGridOccluders(world: OcclusionWorld, grid: GridOptions): number[]
declare function ScreenProjectSystem<World extends OcclusionWorld>(world: World): World
declare function OcclusionTraceSystem<World extends OcclusionWorld>(world: World): World
declare function RadiusFadeSystem<World extends OcclusionWorld>(world: World, dt?: number): World
declare function updateOcclusion<World extends OcclusionWorld>(world: World, dt?: number): World
interface HoleReading {
  x: number
  y: number
  onScreen: boolean
  hidden: number
  occluded: boolean
  open: number
  radius: number
}
declare function readHole(
  world: OcclusionWorld,
  camera: number,
  target: number,
  out?: Partial<HoleReading>,
): HoleReading
declare function getHoleTable(world: OcclusionWorld, camera: number): HoleTable
declare function getHoles(world: OcclusionWorld, camera: number): PackedHoles
declare function opacityAt(world: OcclusionWorld, camera: number, point: Vector3, layers?: number): number
declare function readFade(world: OcclusionWorld, occluder: number): number
interface LineOfSightOptions {
  layers?: number
}
declare function lineOfSight(world: OcclusionWorld, from: Vector3, to: Vector3, options?: LineOfSightOptions): boolean
interface PickOptions {
  layers?: number
  ignoreCuttable?: boolean
  keepBelow?: number
  caps?: boolean
}
interface PickHit {
  eid: number
  point: [number, number, number]
  distance: number
}
declare function pick(
  world: OcclusionWorld,
  camera: number,
  x: number,
  y: number,
  options?: PickOptions,
): PickHit | null
type Point = [number, number, number]
interface SightReport {
  rays: {
    from: Point
    to: Point
    hidden: boolean
  }[]
  gate: {
    feet: Point
    normal: Point
    ground: number
    keepBelow: number
    ceiling: number | null
  } | null
  seen?: {
    outline: Point[]
    ground: number
    top: number
  }
}
declare function listOccluders(world: OcclusionWorld, camera: number, target: number): number[]
declare function describeSight(world: OcclusionWorld, camera: number, target: number): SightReport
declare const LIMITS: Readonly<{
  occluders: 1000000
  targets: 4096
  cameras: 16
  trianglesPerMesh: 5000000
  holesPerCamera: 256
  seenPerCamera: 16
}>
export {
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
  setCamera,
  setOccluder,
  setTarget,
  updateOcclusion,
  withOcclusion,
}
export type { GridOptions, HoleReading, HoleTable, LineOfSightOptions, PackedHoles, PickHit, PickOptions, SightReport }
