import { type ThreeElements, useThree } from '@react-three/fiber'
import {
  createContext,
  forwardRef,
  type ForwardRefExoticComponent,
  type RefAttributes,
  useContext,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from 'react'
import type { Group } from 'three'
import type { ThreeOccluderTraits } from '../three'
import { useDeclarations } from './context'
import { splitProps, useSteady } from './props'

export type OccludersProps = ThreeOccluderTraits & Omit<ThreeElements['group'], keyof ThreeOccluderTraits | 'ref'>

const TRAIT_NAMES: Record<keyof ThreeOccluderTraits, true> = {
  mode: true,
  group: true,
  fadeOpacity: true,
  layers: true,
  dynamic: true,
}

const OuterTraits = createContext<ThreeOccluderTraits>({})

/** A `<group>` whose contents can hide a target, and are cut. Inside another, it takes the traits that it does not set. */
export const Occluders: ForwardRefExoticComponent<OccludersProps & RefAttributes<Group>> = forwardRef(
  function Occluders(props, ref) {
    const declarations = useDeclarations('<Occluders>')
    const invalidate = useThree((state) => state.invalidate)
    const [own, groupProps] = splitProps<ThreeOccluderTraits, OccludersProps>(props, TRAIT_NAMES)
    const traits = useSteady({ ...useContext(OuterTraits), ...own })
    const group = useRef<Group>(null!)
    useImperativeHandle(ref, () => group.current, [])

    useLayoutEffect(() => {
      const root = group.current
      return () => declarations.withdraw(root)
    }, [declarations])

    useLayoutEffect(() => {
      declarations.setRoot(group.current, traits)
      invalidate()
    }, [declarations, traits, invalidate])

    return (
      <OuterTraits.Provider value={traits}>
        <group {...groupProps} ref={group} />
      </OuterTraits.Provider>
    )
  },
)
