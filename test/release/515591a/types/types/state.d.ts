type Vector3 = ArrayLike<number>
declare const ClipDepth: Readonly<{
  minusOneToOne: 0
  zeroToOne: 1
  reversed: 2
}>
interface SphereMask {
  radius: number
  softness?: number
  range?: ArrayLike<number>
}
interface CameraFields {
  view?: ArrayLike<number>
  projection?: ArrayLike<number>
  clipDepth?: keyof typeof ClipDepth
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
  sphereMask: Float64Array[]
}
type MeshSide = 'both' | 'front' | 'back'
interface MeshSource {
  positions: ArrayLike<number>
  indices?: ArrayLike<number> | null
  side?: MeshSide
}
interface OccluderMesh {
  readonly triangleCount: number
}
declare function createOccluderMesh(source: MeshSource): OccluderMesh
declare const OccluderMode: Readonly<{
  hole: 0
  fade: 1
  solid: 2
  passive: 3
}>
interface OccluderTraits {
  dynamic?: boolean
  mode?: keyof typeof OccluderMode
  group?: number
  fadeOpacity?: number
  layers?: number
  color?: Vector3
}
interface OccluderFields extends OccluderTraits {
  position?: Vector3
  rotation?: ArrayLike<number>
  scale?: Vector3
  matrix?: ArrayLike<number>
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
  shearXY: Float32Array
  shearXZ: Float32Array
  shearYZ: Float32Array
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
}>
interface TargetFields {
  position?: Vector3
  bodyHeight?: number
  bodyRadius?: number
  radius?: number
  radiusUnit?: keyof typeof RadiusUnit
  softness?: number
  minOpacity?: number
  fadeDuration?: number
  threshold?: number
  closeDelay?: number
  keepHeight?: number
  trigger?: keyof typeof Trigger
  cut?: keyof typeof Cut
  layers?: number
}
interface TargetComponent {
  x: Float64Array
  y: Float64Array
  z: Float64Array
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
  keepHeight: Float32Array
  trigger: Uint8Array
  cut: Uint8Array
  layers: Uint8Array
}
type WarningHandler = (message: string) => void
type TransformSource = (out: Float64Array, eid: number) => void
interface OcclusionComponents {
  readonly Occluder: OccluderComponent
  readonly OcclusionTarget: TargetComponent
  readonly Camera: CameraComponent
}
interface OcclusionWorld {
  readonly occlusion: OcclusionComponents
}
type PositionSource =
  | {
      readonly x: ArrayLike<number>
      readonly y: ArrayLike<number>
      readonly z: ArrayLike<number>
    }
  | ((out: Float64Array, eid: number) => void)
interface OcclusionOptions<World = object> {
  deltaSeconds?: (world: World) => number
  position?: PositionSource
  transform?: TransformSource
  capacity?: number
  up?: Vector3
  onWarning?: WarningHandler
}
export { Cut, OccluderMode, RadiusUnit, Trigger, createOccluderMesh }
export type {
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
