// A ring of houses on an island, with a street inside it and a tower in the middle.
import { Instance, Instances } from '@react-three/drei'
import type { ThreeEvent } from '@react-three/fiber'
import { Shape, Vector2 } from 'three'

export const STREET_RADIUS = 5.4
const HOUSE_RADIUS = 8.3
const [HOUSE_WIDTH, HOUSE_DEPTH, STOREY_HEIGHT] = [2.85, 2.4, 1.7]
/** CSS pixels. A pointer that moved further than this was orbiting. */
const LONGEST_CLICK = 5

type Point = [number, number, number]

export const onCircle = (angle: number, radius: number, y = 0): Point => [
  radius * Math.sin(angle),
  y,
  radius * Math.cos(angle),
]

const WALLS = ['#f4d8a8', '#e9a98b', '#b9d3c2', '#f3ead8', '#a9bddb']
const ROOFS = ['#b5523b', '#4f6584', '#8c4a45']
/** Round the ring. 0 leaves room for a tree. */
const STOREYS = [3, 2, 3, 0, 2, 3, 2, 3, 0, 2, 3, 0, 2, 2]
const PLOTS = STOREYS.map((storeys, i) => ({ storeys, angle: (2 * Math.PI * i) / STOREYS.length }))
const TREES = [
  ...PLOTS.filter(({ storeys }) => storeys === 0).map(({ angle }) => ({
    at: onCircle(angle, HOUSE_RADIUS),
    size: 1.3,
  })),
  ...[0.9, 2.6, 4, 5.3].map((angle) => ({ at: onCircle(angle, 2.9), size: 0.8 })),
]
const GABLE = new Shape([new Vector2(-1.55, 0), new Vector2(1.55, 0), new Vector2(0, 1.5)])
const SHADOWS = { castShadow: true, receiveShadow: true }

function House({ index, storeys, angle }: { index: number; storeys: number; angle: number }) {
  const height = storeys * STOREY_HEIGHT
  return (
    <group position={onCircle(angle, HOUSE_RADIUS)} rotation-y={angle}>
      <mesh position-y={height / 2} {...SHADOWS}>
        <boxGeometry args={[HOUSE_WIDTH, height, HOUSE_DEPTH]} />
        <meshStandardMaterial color={WALLS[index % WALLS.length]} />
      </mesh>
      <mesh position={[0, height, -HOUSE_DEPTH / 2 - 0.15]} {...SHADOWS}>
        <extrudeGeometry args={[GABLE, { depth: HOUSE_DEPTH + 0.3, bevelEnabled: false }]} />
        <meshStandardMaterial color={ROOFS[index % ROOFS.length]} />
      </mesh>
    </group>
  )
}

function Windows() {
  return (
    <Instances limit={200}>
      <boxGeometry args={[0.55, 0.8, 0.08]} />
      <meshBasicMaterial />
      {PLOTS.map(({ storeys, angle }, plot) => (
        <group key={plot} position={onCircle(angle, HOUSE_RADIUS)} rotation-y={angle}>
          {Array.from({ length: storeys * 4 }, (_, i) => (
            <Instance
              key={i}
              position={[i & 1 ? 0.7 : -0.7, 1 + (i >> 2) * STOREY_HEIGHT, (i & 2 ? 0.5 : -0.5) * HOUSE_DEPTH]}
              color={(i * 7 + plot * 3) % 5 < 3 ? '#ffd36b' : '#3d4868'}
            />
          ))}
        </group>
      ))}
    </Instances>
  )
}

function Tree({ at, size }: { at: Point; size: number }) {
  return (
    <group position={at} scale={size}>
      <mesh position-y={0.8} {...SHADOWS}>
        <cylinderGeometry args={[0.14, 0.22, 1.6, 6]} />
        <meshStandardMaterial color="#6b4a35" flatShading />
      </mesh>
      <mesh position-y={2.4} rotation-y={at[0]} {...SHADOWS}>
        <icosahedronGeometry args={[1.25, 1]} />
        <meshStandardMaterial color={size > 1 ? '#5d9c59' : '#eb9db4'} flatShading />
      </mesh>
    </group>
  )
}

function Tower() {
  return (
    <>
      <mesh position-y={3.25} {...SHADOWS}>
        <cylinderGeometry args={[1.4, 1.6, 6.5, 10]} />
        <meshStandardMaterial color="#e4dccb" flatShading />
      </mesh>
      <mesh position-y={7.7} {...SHADOWS}>
        <coneGeometry args={[1.9, 2.4, 10]} />
        <meshStandardMaterial color="#3f8f8a" flatShading />
      </mesh>
    </>
  )
}

export function Town({ onStreetClick }: { onStreetClick(angle: number): void }) {
  /** Hears of the nearest thing that the player can see under the pointer. */
  function onClick(event: ThreeEvent<MouseEvent>) {
    event.stopPropagation()
    const { object, point, delta } = event
    if (object.name === 'street' && delta <= LONGEST_CLICK) onStreetClick(Math.atan2(point.x, point.z))
  }

  return (
    <group onClick={onClick}>
      <mesh position-y={-0.2} receiveShadow>
        <cylinderGeometry args={[10.8, 10.8, 0.4, 28]} />
        <meshStandardMaterial color="#7fae62" flatShading />
      </mesh>
      <mesh position-y={-1.9} receiveShadow>
        <cylinderGeometry args={[10.6, 7.5, 3, 14]} />
        <meshStandardMaterial color="#80675c" flatShading />
      </mesh>
      <mesh name="street" position-y={0.02} rotation-x={-Math.PI / 2} receiveShadow>
        <ringGeometry args={[STREET_RADIUS - 1.5, STREET_RADIUS + 1.9, 56]} />
        <meshStandardMaterial color="#d9c5a0" />
      </mesh>
      {PLOTS.map((plot, i) => plot.storeys > 0 && <House key={i} index={i} {...plot} />)}
      <Windows />
      {TREES.map((tree, i) => (
        <Tree key={i} {...tree} />
      ))}
      <Tower />
    </group>
  )
}
