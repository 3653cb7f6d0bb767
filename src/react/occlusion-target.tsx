import { type ThreeElements, useThree } from '@react-three/fiber'
import {
  forwardRef,
  type ForwardRefExoticComponent,
  type RefAttributes,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from 'react'
import type { Group } from 'three'
import type { ThreeTargetFields } from '../three'
import { useDeclarations } from './context'
import { splitProps, useSteady } from './props'
import { Target } from './target'

export type OcclusionTargetProps = ThreeTargetFields & Omit<ThreeElements['group'], keyof ThreeTargetFields | 'ref'>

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
}

/** A `<group>` whose character is kept in sight. Move either the group or the character in it. */
export const OcclusionTarget: ForwardRefExoticComponent<OcclusionTargetProps & RefAttributes<Group>> = forwardRef(
  function OcclusionTarget(props, ref) {
    const declarations = useDeclarations('<OcclusionTarget>')
    const invalidate = useThree((state) => state.invalidate)
    const [own, groupProps] = splitProps<ThreeTargetFields, OcclusionTargetProps>(props, FIELD_NAMES)
    const fields = useSteady(own)
    const wrapsFigure = 'children' in props
    const group = useRef<Group>(null!)
    const target = useRef<Target>(null!)
    useImperativeHandle(ref, () => group.current, [])

    useLayoutEffect(() => {
      const object = group.current
      target.current = new Target(object, declarations.occlusion)
      return () => declarations.withdraw(object)
    }, [declarations])

    useLayoutEffect(() => {
      declarations.setTarget(Object.assign(target.current, { fields, wrapsFigure }))
      invalidate()
    }, [declarations, fields, wrapsFigure, invalidate])

    return <group {...groupProps} ref={group} />
  },
)
