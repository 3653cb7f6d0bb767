import { ThreeElements } from '@react-three/fiber'
import { ForwardRefExoticComponent, RefAttributes, ReactNode, ReactElement } from 'react'
import { Group } from 'three'
import {
  ThreeOccluderTraits,
  ThreeOptions,
  ThreeWorldOptions,
  ThreeActorFields,
  ThreeTargetFields,
  ThreeOcclusion,
} from './three.js'
import { OcclusionWorld, SphereMask } from './index.js'
import { createThreeOcclusion } from './three.js'
import './types/look.js'

type OccludersProps = ThreeOccluderTraits & Omit<ThreeElements['group'], keyof ThreeOccluderTraits | 'ref'>
/** A `<group>` whose contents can hide a target, and are cut. Inside another, it takes the traits that it does not set. */
declare const Occluders: ForwardRefExoticComponent<OccludersProps & RefAttributes<Group>>

interface OcclusionProps extends ThreeOptions, ThreeWorldOptions {
  children?: ReactNode
  /** The game's own world, from `withOcclusion`. By default the adapter has a world to itself. */
  world?: OcclusionWorld
  /** For `WebGPURenderer`: `createThreeOcclusion` from 'bitecs-occlusion-mask/three/webgpu'. */
  adapter?: typeof createThreeOcclusion
  /** For the default camera. Default `null`. */
  sphereMask?: SphereMask | null
}
/** Gives the default camera holes in the `<Occluders>` beneath it, for each `<OcclusionTarget>` beneath it. */
declare function Occlusion(props: OcclusionProps): ReactElement

type OcclusionTargetProps = ThreeTargetFields & Omit<ThreeElements['group'], keyof ThreeTargetFields | 'ref'>
type OcclusionActorProps = ThreeActorFields & Omit<ThreeElements['group'], keyof ThreeActorFields | 'ref'>
/** A `<group>` whose character is kept in sight. Move either the group or the character in it. */
declare const OcclusionTarget: ForwardRefExoticComponent<OcclusionTargetProps & RefAttributes<Group>>
/** A `<group>` whose character is drawn whole, thinned whole or not at all. Move either the group or the character in it. */
declare const OcclusionActor: ForwardRefExoticComponent<OcclusionActorProps & RefAttributes<Group>>

/** The three.js adapter of the nearest `<Occlusion>`, which also updates it and disposes of it. */
declare function useOcclusion(): ThreeOcclusion

export { Occluders, Occlusion, OcclusionActor, OcclusionTarget, useOcclusion }
export type { OccludersProps, OcclusionActorProps, OcclusionProps, OcclusionTargetProps }
