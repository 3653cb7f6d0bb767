import { ThreeElements } from '@react-three/fiber'
import { ForwardRefExoticComponent, RefAttributes, ReactNode, ReactElement } from 'react'
import { Group } from 'three'
import { ThreeOccluderTraits, ThreeOptions, ThreeWorldOptions, ThreeTargetFields, ThreeOcclusion } from './three.js'
import { OcclusionWorld, SphereMask } from './index.js'
import { createThreeOcclusion } from './three.js'
import './types/look.js'
type OccludersProps = ThreeOccluderTraits & Omit<ThreeElements['group'], keyof ThreeOccluderTraits | 'ref'>
declare const Occluders: ForwardRefExoticComponent<OccludersProps & RefAttributes<Group>>
interface OcclusionProps extends ThreeOptions, ThreeWorldOptions {
  children?: ReactNode
  world?: OcclusionWorld
  adapter?: typeof createThreeOcclusion
  sphereMask?: SphereMask | null
}
declare function Occlusion(props: OcclusionProps): ReactElement
type OcclusionTargetProps = ThreeTargetFields & Omit<ThreeElements['group'], keyof ThreeTargetFields | 'ref'>
declare const OcclusionTarget: ForwardRefExoticComponent<OcclusionTargetProps & RefAttributes<Group>>
declare function useOcclusion(): ThreeOcclusion
export { Occluders, Occlusion, OcclusionTarget, useOcclusion }
export type { OccludersProps, OcclusionProps, OcclusionTargetProps }
