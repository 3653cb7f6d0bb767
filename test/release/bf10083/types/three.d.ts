import { Object3D, Camera, Material, Intersection, Mesh, Texture } from 'three'
import { OccluderTraits, TargetFields, Vector3, CameraFields, OcclusionWorld } from './index.js'
import { W as WallLook } from './chunks/look.js'
export { M as MaskLook, R as RaggedRim } from './chunks/look.js'
interface ThreeOptions extends WallLook {
  noise?: Texture | null
}
type ThreeOccluderTraits = Omit<OccluderTraits, 'dynamic' | 'color'>
interface ThreeTargetFields extends Omit<TargetFields, 'position'> {
  offset?: Vector3
}
interface ThreeOcclusion {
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
declare function createThreeOcclusion(world: OcclusionWorld, scene: Object3D, options?: ThreeOptions): ThreeOcclusion
export { WallLook, createThreeOcclusion }
export type { ThreeOccluderTraits, ThreeOcclusion, ThreeOptions, ThreeTargetFields }
