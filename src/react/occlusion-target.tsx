import { type ThreeElements, useThree } from '@react-three/fiber'
import {
  type ForwardedRef,
  forwardRef,
  type ForwardRefExoticComponent,
  type ReactElement,
  type RefAttributes,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from 'react'
import type { Group } from 'three'
import type { ThreeActorFields, ThreeTargetFields } from '../three'
import { useDeclarations } from './context'
import { splitProps, useSteady } from './props'
import { Target } from './target'

export type OcclusionTargetProps = ThreeTargetFields & Omit<ThreeElements['group'], keyof ThreeTargetFields | 'ref'>
export type OcclusionActorProps = ThreeActorFields & Omit<ThreeElements['group'], keyof ThreeActorFields | 'ref'>

const FIELD_NAMES: Record<keyof ThreeTargetFields, true> = {
  entity: true,
  offset: true,
  bodyHeight: true,
  bodyRadius: true,
  radius: true,
  radiusUnit: true,
  softness: true,
  minOpacity: true,
  fadeDuration: true,
  threshold: true,
  closeDelay: true,
  keepHeight: true,
  trigger: true,
  cut: true,
  layers: true,
  silhouette: true,
}

const ACTOR_FIELD_NAMES: Record<keyof ThreeActorFields, true> = { ...FIELD_NAMES, fadeOpacity: true }

function useCharacter(props: OcclusionActorProps, ref: ForwardedRef<Group>, isActor: boolean): ReactElement {
  const declarations = useDeclarations(isActor ? '<OcclusionActor>' : '<OcclusionTarget>')
  const invalidate = useThree((state) => state.invalidate)
  const [own, groupProps] = splitProps<ThreeTargetFields, OcclusionActorProps>(
    props,
    isActor ? ACTOR_FIELD_NAMES : FIELD_NAMES,
  )
  const fields = useSteady(own)
  const wrapsFigure = 'children' in props
  const group = useRef<Group>(null!)
  const target = useRef<Target>(null!)
  useImperativeHandle(ref, () => group.current, [])

  useLayoutEffect(() => {
    const object = group.current
    target.current = new Target(object, declarations.occlusion, isActor)
    return () => declarations.withdraw(object)
  }, [declarations, isActor])

  useLayoutEffect(() => {
    declarations.setTarget(Object.assign(target.current, { fields, wrapsFigure }))
    invalidate()
  }, [declarations, fields, wrapsFigure, invalidate])

  return <group {...groupProps} ref={group} />
}

/** A `<group>` whose character is kept in sight. Move either the group or the character in it. */
export const OcclusionTarget: ForwardRefExoticComponent<OcclusionTargetProps & RefAttributes<Group>> = forwardRef(
  function OcclusionTarget(props, ref) {
    return useCharacter(props, ref, false)
  },
)

/** A `<group>` whose character is drawn whole, thinned whole or not at all. Move either the group or the character in it. */
export const OcclusionActor: ForwardRefExoticComponent<OcclusionActorProps & RefAttributes<Group>> = forwardRef(
  function OcclusionActor(props, ref) {
    return useCharacter(props, ref, true)
  },
)
