import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  Euler,
  ExtrudeGeometry,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  LatheGeometry,
  Matrix4,
  MeshLambertMaterial,
  Quaternion,
  Shape,
  Vector2,
  Vector3,
} from 'three'
import { createRandom } from '../../common/random'

export type Triple = [x: number, y: number, z: number]

const profile = (...points: number[][]) => points.map(([x, y]) => new Vector2(x, y))

/** Each fills a unit cube that stands on the origin. */
const SHAPES = {
  box: new BoxGeometry().translate(0, 0.5, 0),
  cylinder: new CylinderGeometry(0.5, 0.5, 1, 10).translate(0, 0.5, 0),
  cone: new ConeGeometry(0.5, 1, 7).translate(0, 0.5, 0),
  lump: new IcosahedronGeometry(0.55).translate(0, 0.5, 0),
  barrel: new LatheGeometry(profile([0, 0], [0.4, 0], [0.5, 0.35], [0.5, 0.65], [0.4, 1], [0, 1]), 10),
  gable: new ExtrudeGeometry(new Shape(profile([-0.5, 0], [0.5, 0], [0, 1])), { bevelEnabled: false }).translate(
    0,
    0,
    -0.5,
  ),
} satisfies Record<string, BufferGeometry>

export const PAINTS = {
  stone: 0xa8a295,
  darkStone: 0x8a867e,
  plaster: 0xf3e4c4,
  timber: 0x553522,
  oak: 0x8f5a30,
  pine: 0xc08a4e,
  palePine: 0xcc985a,
  darkPine: 0xb27b43,
  slate: 0x3f6478,
  paleSlate: 0x4a7388,
  darkSlate: 0x36586c,
  iron: 0x33343c,
  red: 0xa8342e,
  blue: 0x35598f,
  teal: 0x2c7a70,
  gold: 0xe2ae44,
  linen: 0xf5f0e4,
  leaves: 0x63993c,
  autumn: 0xdb9433,
  needles: 0x2f6b45,
  blossom: 0xe8657c,
  flame: 0xffb347,
  window: 0xffd27d,
}
export type Paint = keyof typeof PAINTS
const GLOWING: Paint[] = ['flame', 'window']
const LEAFY: Paint[] = ['leaves', 'autumn', 'needles']

/** Collects simple shapes, and makes one instanced mesh for each shape and paint. */
export class Builder {
  readonly random = createRandom(7)
  private readonly batches = new Map<string, { shape: keyof typeof SHAPES; paint: Paint; matrices: Matrix4[] }>()
  private frame = new Matrix4()

  /** `foot` is the middle of the shape's underside. `turn` is in radians about x, y and z. */
  add(shape: keyof typeof SHAPES, paint: Paint, foot: Triple, size: Triple, turn: Triple = [0, 0, 0]): void {
    const key = `${paint} ${shape}`
    if (!this.batches.has(key)) this.batches.set(key, { shape, paint, matrices: [] })
    this.batches.get(key)!.matrices.push(this.place(foot, turn, size))
  }

  box(paint: Paint, foot: Triple, size: Triple, turn?: Triple): void {
    this.add('box', paint, foot, size, turn)
  }

  /** What `build` adds is placed relative to `origin`, and turned with it. A number turns about y. */
  at(origin: Triple, turn: number | Triple, build: () => void): void {
    const outer = this.frame
    this.frame = this.place(origin, typeof turn === 'number' ? [0, turn, 0] : turn, [1, 1, 1])
    build()
    this.frame = outer
  }

  pick<Choice>(choices: readonly Choice[]): Choice {
    return choices[Math.floor(this.random() * choices.length)]
  }

  /** The leaves are a group within the model. */
  finish(): { model: Group; leaves: Group } {
    const leaves = new Group()
    const model = new Group().add(leaves)
    for (const [name, { shape, paint, matrices }] of this.batches) {
      const color = PAINTS[paint]
      const colors = GLOWING.includes(paint) ? { color: 0x40200a, emissive: color } : { color }
      const material = new MeshLambertMaterial({ ...colors, flatShading: true })
      const mesh = new InstancedMesh(SHAPES[shape], material, matrices.length)
      matrices.forEach((matrix, i) => mesh.setMatrixAt(i, matrix))
      const group = LEAFY.includes(paint) ? leaves : model
      group.add(Object.assign(mesh, { name }))
    }
    return { model, leaves }
  }

  private place(position: Triple, turn: Triple, size: Triple): Matrix4 {
    const rotation = new Quaternion().setFromEuler(new Euler(...turn))
    return new Matrix4().compose(new Vector3(...position), rotation, new Vector3(...size)).premultiply(this.frame)
  }
}

/** The middles of `count` equal parts of a length that is centred on 0. */
export const spread = (count: number, length: number) =>
  Array.from({ length: count }, (_, i) => ((i + 0.5) / count - 0.5) * length)
