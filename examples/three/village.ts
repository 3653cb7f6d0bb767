import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  Shape,
} from 'three'
import { createRandom } from '../common/random'

export const paint = (color: number) => new MeshStandardMaterial({ color, roughness: 0.9, flatShading: true })

export function put(
  parent: Group,
  geometry: BufferGeometry,
  material: MeshStandardMaterial,
  x: number,
  y: number,
  z: number,
): Mesh {
  const mesh = new Mesh(geometry, material)
  mesh.position.set(x, y, z)
  parent.add(mesh)
  return mesh
}

/** A wall along x with a round doorway in its middle. */
function archedWall(length: number, height: number, thickness: number): BufferGeometry {
  const outline = new Shape()
    .moveTo(-length / 2, 0)
    .lineTo(-1, 0)
    .absarc(0, 1.7, 1, Math.PI, 0, true)
    .lineTo(1, 0)
  outline
    .lineTo(length / 2, 0)
    .lineTo(length / 2, height)
    .lineTo(-length / 2, height)
  return new ExtrudeGeometry(outline, { depth: thickness, bevelEnabled: false }).translate(0, 0, -thickness / 2)
}

function scatter(geometry: BufferGeometry, material: MeshStandardMaterial, places: number[][]): InstancedMesh {
  const mesh = new InstancedMesh(geometry, material, places.length)
  places.forEach(([x, y, z], i) => mesh.setMatrixAt(i, new Matrix4().setPosition(x, y, z)))
  return mesh
}

/** A walled yard with a cottage, a windmill and a wood. `fading` holds what should fade instead of getting a hole. */
export function buildVillage() {
  const [level, fading] = [new Group(), new Group()]
  const [stone, plaster, wood, tiles] = [0xb9b2a5, 0xf0e2c4, 0x7a5233, 0xb5503a].map(paint)
  put(level, new BoxGeometry(90, 1, 90), paint(0x6f9e4f), 0, -0.52, 0)
  put(level, new BoxGeometry(22, 0.2, 15), paint(0xc9b48a), 0, -0.1, -5.5)

  for (const z of [2, -13]) put(level, archedWall(22, 4, 0.9), stone, 0, 0, z)
  for (const x of [-11, 11]) put(level, archedWall(15, 4, 0.9), stone, x, 0, -5.5).rotateY(Math.PI / 2)
  const corners = [-11, 11].flatMap((x) => [2, -13].map((z) => [x, 2.75, z]))
  const merlons = [2, -13].flatMap((z) => Array.from({ length: 11 }, (_, i) => [i * 1.7 - 8.5, 4.3, z]))
  level.add(scatter(new CylinderGeometry(1.3, 1.5, 5.5, 10), stone, corners))
  level.add(
    scatter(
      new ConeGeometry(1.8, 2, 10),
      tiles,
      corners.map(([x, , z]) => [x, 6.5, z]),
    ),
  )
  level.add(scatter(new BoxGeometry(0.9, 0.6, 0.9), stone, merlons))

  put(level, archedWall(6, 3.2, 0.4), plaster, -5.5, 0, -6.5)
  put(level, new BoxGeometry(6, 3.2, 0.4), plaster, -5.5, 1.6, -11.5)
  for (const x of [-8.3, -2.7]) put(level, new BoxGeometry(0.4, 3.2, 4.6), plaster, x, 1.6, -9)
  put(fading, new ConeGeometry(4.9, 2.4, 4).rotateY(Math.PI / 4), tiles, -5.5, 4.4, -9)
  put(fading, new BoxGeometry(0.7, 1.8, 0.7), stone, -4, 4.8, -9.6)

  put(level, new CylinderGeometry(1.1, 1.7, 5.5, 8), plaster, 6, 2.75, -8.5)
  put(level, new ConeGeometry(1.5, 1.6, 8), wood, 6, 6.3, -8.5)
  const sails = new Group()
  sails.position.set(6, 5, -7)
  for (const turn of [0, Math.PI / 2]) put(sails, new BoxGeometry(6, 0.8, 0.1), wood, 0, 0, turn / 15).rotateZ(turn)

  const random = createRandom(5)
  const trees = Array.from({ length: 90 }, () => [random() * 64 - 32, random() * 64 - 38]).filter(
    ([x, z]) => Math.abs(x) > 15 || z < -17 || z > 9,
  )
  level.add(
    scatter(
      new CylinderGeometry(0.25, 0.35, 2.6, 6),
      wood,
      trees.map(([x, z]) => [x, 1.3, z]),
    ),
  )
  fading.add(
    scatter(
      new IcosahedronGeometry(1.9),
      paint(0x3f7d3a),
      trees.map(([x, z]) => [x, 3.9, z]),
    ),
  )
  return { level: level.add(sails, fading), fading, sails }
}
