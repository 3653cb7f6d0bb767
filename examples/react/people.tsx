import { useFrame } from '@react-three/fiber'
import { useRef } from 'react'
import type { Group } from 'three'
import { LONGEST_STEP } from './hero'
import { onCircle, STREET_RADIUS } from './town'

/** Radians round the street in a second. */
const AMBLE = -0.14

function Person({ color }: { color: string }) {
  return (
    <>
      <mesh position-y={0.55} castShadow>
        <cylinderGeometry args={[0.2, 0.38, 1.1, 12]} />
        <meshStandardMaterial color={color} />
      </mesh>
      <mesh position-y={1.3} castShadow>
        <sphereGeometry args={[0.27, 16, 12]} />
        <meshStandardMaterial color="#ffd7b0" />
      </mesh>
    </>
  )
}

/** Walks the other way round the street, on its outer side. `start` is an angle. */
export function Townsman({ start }: { start: number }) {
  const figure = useRef<Group>(null!)
  const angle = useRef(start)
  useFrame((_, delta) => {
    angle.current += AMBLE * Math.min(delta, LONGEST_STEP)
    figure.current.position.fromArray(onCircle(angle.current, STREET_RADIUS + 1))
    figure.current.rotation.z = 0.06 * Math.sin(angle.current * 50)
  })
  return (
    <group ref={figure} name="townsman">
      <Person color="#3d7fe0" />
    </group>
  )
}

/** Stands on the far side of the square, with the street behind him. */
export function Giant() {
  return (
    <group name="giant" position={onCircle(2.05, STREET_RADIUS - 1.5)} scale={2.5}>
      <Person color="#8a5bd0" />
    </group>
  )
}
