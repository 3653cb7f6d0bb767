import { Texture, Object3D, Camera, Material, Intersection, Mesh } from 'three'
import { OccluderTraits, OcclusionOptions, Vector3, OcclusionWorld, TargetFields, CameraFields } from './state.js'
import { WallLook } from './look.js'
interface ThreeOptions extends WallLook {
  noise?: Texture | null
}
interface ThreeWorldOptions extends Pick<OcclusionOptions, 'onWarning'> {
  up?: Vector3
}
type ThreeOccluderTraits = Omit<OccluderTraits, 'dynamic' | 'color'> & {
  dynamic?: boolean
}
interface ThreeTargetFields extends Omit<TargetFields, 'position'> {
  offset?: Vector3
  entity?: number
}
interface ThreeOcclusion {
  readonly world: OcclusionWorld
  addOccluders(root: Object3D, traits?: ThreeOccluderTraits): void
  addTarget(object: Object3D, fields?: ThreeTargetFields): number
  addCamera(camera: Camera, fields?: Pick<CameraFields, 'sphereMask'>): number
  remove(root: Object3D): void
  maskOverride(material: Material): void
  update(dt?: number): void
  beforeSystems(): void
  afterSystems(): void
  filterHits<Hit extends Intersection>(hits: Hit[], camera: Camera): Hit[]
  objectOf(eid: number):
    | {
        object: Mesh
        instance: number
      }
    | undefined
  entitiesOf(object: Object3D): readonly number[]
  setOptions(options: ThreeOptions): void
  dispose(): void
}
export type { ThreeOccluderTraits, ThreeOcclusion, ThreeOptions, ThreeTargetFields, ThreeWorldOptions }
