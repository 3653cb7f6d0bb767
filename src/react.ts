export { Occluders, type OccludersProps } from './react/occluders'
export { Occlusion, type OcclusionProps } from './react/occlusion'
export {
  OcclusionActor,
  type OcclusionActorProps,
  OcclusionTarget,
  type OcclusionTargetProps,
} from './react/occlusion-target'
export { useOcclusion } from './react/context'
