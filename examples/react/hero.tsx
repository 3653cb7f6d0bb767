import { useFrame } from '@react-three/fiber'
import { useRef } from 'react'
import { type Group, MathUtils } from 'three'
import { onCircle, STREET_RADIUS } from './town'

/** Radians round the street in a second. */
const [STROLL, RUN] = [0.3, 0.65]
/** Seconds. After a paused tab, the hero takes one short step instead of leaping. */
export const LONGEST_STEP = 0.1

/** From one angle to another, by the shorter way round. */
const turnBetween = (from: number, to: number) => MathUtils.euclideanModulo(to - from + Math.PI, 2 * Math.PI) - Math.PI

export function Hero({ goal }: { goal?: number }) {
  const figure = useRef<Group>(null!)
  const angle = useRef(-0.5)

  useFrame((_, delta) => {
    const dt = Math.min(delta, LONGEST_STEP)
    const step =
      goal === undefined ? STROLL * dt : MathUtils.clamp(turnBetween(angle.current, goal), -RUN * dt, RUN * dt)
    angle.current += step
    const { position, rotation } = figure.current
    position.fromArray(onCircle(angle.current, STREET_RADIUS))
    if (Math.abs(step) < 1e-6) return
    rotation.y += turnBetween(rotation.y, angle.current + (Math.sign(step) * Math.PI) / 2) * Math.min(1, 12 * dt)
    rotation.z = 0.08 * Math.sin(angle.current * 30)
  })

  return (
    <group ref={figure} name="hero">
      <mesh position-y={0.55} castShadow>
        <cylinderGeometry args={[0.2, 0.45, 1.1, 12]} />
        <meshStandardMaterial color="#e5383b" emissive="#500c0c" />
      </mesh>
      <mesh position-y={1.3} castShadow>
        <sphereGeometry args={[0.28, 16, 12]} />
        <meshStandardMaterial color="#ffd7b0" emissive="#4a3020" />
      </mesh>
      <mesh position={[0, 1.7, -0.06]} rotation-x={-0.2} castShadow>
        <coneGeometry args={[0.38, 0.6, 12]} />
        <meshStandardMaterial color="#e5383b" emissive="#500c0c" />
      </mesh>
      <mesh position={[0, 0.85, 0.5]}>
        <sphereGeometry args={[0.12, 12, 8]} />
        <meshBasicMaterial color="#fff1b0" toneMapped={false} />
        <pointLight position={[0, 0.2, 0.3]} color="#ffc266" intensity={4} distance={5} />
      </mesh>
    </group>
  )
}

/** Marks where the hero is going. */
export function Goal({ angle }: { angle: number }) {
  return (
    <mesh name="goal" position={onCircle(angle, STREET_RADIUS, 0.04)} rotation-x={-Math.PI / 2}>
      <ringGeometry args={[0.5, 0.65, 32]} />
      <meshBasicMaterial color="white" />
    </mesh>
  )
}
